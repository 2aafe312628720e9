#include "runtime/view/window/pace.h"

#include "runtime/view/play/player.h"

#include <math.h>

static const double SECONDS_BETWEEN_LOOKS = 0.04; /* at the files, and for Ctrl-C */

/* While the program runs flat out, it works this many times as long as the last frame took, within bounds. */
static const double WORK_TO_DRAWING = 15, LEAST_WORK_SECONDS = 1.0 / 30, MOST_WORK_SECONDS = 0.25;

Pace pace_new(double now)
{
    return (Pace){.looked_at = now, .ticked_at = now, .busy_frame_at = now};
}

double pace_wait(const Pace *pace, double now)
{
    double longest = pace->follows_finger ? FRAME_SECONDS : SECONDS_BETWEEN_LOOKS;
    return fmin(fmax(pace->ticked_at + pace->rest - now, 0), longest);
}

bool pace_advance(Pace *pace, Ui *ui, double now, bool touched)
{
    const Screen *screen = &ui->screen;
    touched |= ui_follow_finger(ui, now);
    pace->follows_finger = ui->finger.state != FINGER_AWAY;
    if (screen->look && now - pace->looked_at >= SECONDS_BETWEEN_LOOKS) {
        pace->looked_at = now;
        touched |= screen->look(screen->self);
    }
    if (!touched && now < pace->ticked_at + pace->rest)
        return false;
    pace->rest = screen->tick(screen->self, isinf(pace->rest) ? 0 : now - pace->ticked_at);
    pace->ticked_at = now;
    return touched || pace->rest > 0 || now >= pace->busy_frame_at;
}

void pace_note_frame(Pace *pace, double began, double ended)
{
    pace->busy_frame_at = ended + fmin(fmax(WORK_TO_DRAWING * (ended - began), LEAST_WORK_SECONDS), MOST_WORK_SECONDS);
}
