/* When the window has its screen look at files, lets time pass and draws. Nothing here waits or reads a clock: the
 * platform's loop gives the time, in seconds. */
#ifndef PACE_H
#define PACE_H

#include "runtime/view/kit/kit.h"

typedef struct {
    double looked_at, ticked_at;
    double rest; /* how long after the last tick the next is due; infinity if nothing moves */
    double busy_frame_at;
    bool follows_finger;
} Pace;

Pace pace_new(double now);

/* How long to wait for an event before the next call of pace_advance(). */
double pace_wait(const Pace *pace, double now);

/* Brings the screen up to now, after events if it was touched. Returns whether a frame should be drawn. */
bool pace_advance(Pace *pace, Ui *ui, double now, bool touched);

void pace_note_frame(Pace *pace, double began, double ended);

#endif
