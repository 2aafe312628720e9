/* Turns what a finger does into the mouse's events, so that no page has rules of its own for a touch screen.
 *
 * A mouse says what it means as its button goes down. A finger that lands on a card may be choosing it or scrolling
 * past it, so nothing is sent until that is known:
 *
 *     it is lifted    a click. In text, that asks for the on-screen keyboard
 *     it moves        a drag in an area that takes drags. Elsewhere the wheel, which glides on after a flick
 *     it rests        the middle button in such an area or in text. On a button with no room for its words, only its
 * tip
 */
#include "runtime/view/kit/kit.h"

enum { SLOP = 10, DOUBLE_TAP_REACH = 30, SLOWEST_GLIDE = 40 }; /* to be scaled */
static const double HOLD_SECONDS = 0.5, DOUBLE_TAP_SECONDS = 0.3;

/* How long a finger's speed is remembered while it moves, and after it is lifted. */
static const double SPEED_SECONDS = 0.04, GLIDE_SECONDS = 0.3;

static double distance(Spot from, Spot to)
{
    return length_of(to.x - from.x, to.y - from.y);
}

static bool send(Ui *ui, EventKind kind, Spot at, Spot by)
{
    const Finger *finger = &ui->finger;
    return ui_send(
        ui, &(Event){kind, .at = at, .by = by, .button = finger->button, .clicks = finger->taps, .finger = true});
}

/* What the finger landed on. With nothing there, it is a zeroed zone. */
static Zone touched_zone(Ui *ui)
{
    ui_lay_out(ui);
    const Zone *zone = ui_zone_at(ui, ui->finger.start);
    return zone ? *zone : (Zone){0};
}

static void land(Ui *ui, Spot at)
{
    Finger *finger = &ui->finger;
    if (finger->state == FINGER_GLIDES) { /* It only stops what is moving. */
        *finger = (Finger){FINGER_SCROLLS, .start = at, .at = at};
        return;
    }
    bool is_again = finger->state == FINGER_HAS_TAPPED && distance(finger->start, at) < scaled(ui, DOUBLE_TAP_REACH);
    *finger = (Finger){FINGER_WAITS, at, at, .button = SDL_BUTTON_LEFT, .taps = is_again ? finger->taps + 1 : 1};
    ui->pointer = at;
    ui->has_pointer = true;
}

static void start_drag(Ui *ui, int button)
{
    ui->finger.state = FINGER_DRAGS;
    ui->finger.button = button;
    send(ui, EVENT_PRESS, ui->finger.start, (Spot){0});
}

static void rest(Ui *ui)
{
    Zone zone = touched_zone(ui);
    if (zone.area.takes_drags || zone.area.focus == FOCUS_TYPING)
        start_drag(ui, SDL_BUTTON_MIDDLE);
    else
        ui->finger.state = FINGER_RESTS;
}

static void move(Ui *ui, Spot to)
{
    Finger *finger = &ui->finger;
    if (finger->state == FINGER_WAITS || finger->state == FINGER_RESTS) {
        if (distance(finger->start, to) < scaled(ui, SLOP))
            return;
        ui->has_pointer = false;
        finger->state = FINGER_SCROLLS;
        Area area = touched_zone(ui).area;
        bool is_upright = fabs(to.y - finger->start.y) > fabs(to.x - finger->start.x);
        if (area.takes_drags && !(area.lets_scroll && is_upright))
            start_drag(ui, SDL_BUTTON_LEFT);
    }
    Spot by = {round(to.x) - round(finger->at.x), round(to.y) - round(finger->at.y)};
    finger->at = to;
    finger->moved += by.y;
    if (finger->state == FINGER_DRAGS)
        send(ui, EVENT_DRAG, to, by);
    else if (finger->state == FINGER_SCROLLS)
        send(ui, EVENT_WHEEL, finger->start, by);
}

/* The keyboard rises for text that is tapped, and for a field that a button brings up. A button that writes in the
 * program leaves it as it is, and any other lowers it, to show what has been done. */
static Keyboard tap(Ui *ui)
{
    Zone zone = touched_zone(ui);
    send(ui, EVENT_PRESS, ui->finger.start, (Spot){0});
    bool gave_focus = ui->focus_moved;
    send(ui, EVENT_RELEASE, ui->finger.start, (Spot){0});
    gave_focus |= ui->focus_moved;
    bool brought_field = gave_focus && ui_is_typing(ui) && !ui_focused(ui)->is_program;
    if (zone.area.pointer == POINTER_TEXT || brought_field)
        return KEYBOARD_RISES;
    return zone.area.focus == FOCUS_BY_KEYS && !gave_focus ? KEYBOARD_FALLS : KEYBOARD_STAYS;
}

static Keyboard lift(Ui *ui, bool is_meant)
{
    Finger *finger = &ui->finger;
    bool is_slow_tap = finger->state == FINGER_RESTS && !touched_zone(ui).shows_tip;
    FingerState next = FINGER_AWAY;
    Keyboard keyboard = KEYBOARD_STAYS;
    if (finger->state == FINGER_DRAGS) {
        ui_send(ui, &(Event){EVENT_RELEASE, .at = finger->at, .button = finger->button, .clicks = finger->taps,
                             .finger = true, .cancelled = !is_meant});
    } else if (finger->state == FINGER_SCROLLS && is_meant) {
        next = FINGER_GLIDES;
    } else if ((finger->state == FINGER_WAITS || is_slow_tap) && is_meant) {
        keyboard = tap(ui);
        next = FINGER_HAS_TAPPED;
    }
    finger->state = next;
    finger->seconds = 0;
    ui->has_pointer = false;
    ui->for_fingers = true; /* not before, for things would move from under it */
    return keyboard;
}

Keyboard ui_touch(Ui *ui, Touch touch, Spot at)
{
    if (touch == TOUCH_DOWN)
        land(ui, at);
    else if (touch == TOUCH_MOVE)
        move(ui, at);
    else
        return lift(ui, touch == TOUCH_UP);
    return KEYBOARD_STAYS;
}

static void glide(Ui *ui, double seconds)
{
    Finger *finger = &ui->finger;
    Spot by = {0, round(finger->speed * seconds)};
    finger->speed *= exp(-seconds / GLIDE_SECONDS);
    if (fabs(finger->speed) < scaled(ui, SLOWEST_GLIDE) || !send(ui, EVENT_WHEEL, finger->start, by))
        finger->state = FINGER_AWAY;
}

bool ui_follow_finger(Ui *ui, double now)
{
    Finger *finger = &ui->finger;
    double seconds = finger->followed_at > 0 ? now - finger->followed_at : 0;
    FingerState before = finger->state;
    finger->followed_at = now;
    finger->seconds += seconds;
    if (before == FINGER_WAITS && finger->seconds >= HOLD_SECONDS) {
        rest(ui);
    } else if (before == FINGER_HAS_TAPPED && finger->seconds >= DOUBLE_TAP_SECONDS) {
        finger->state = FINGER_AWAY;
    } else if (before == FINGER_GLIDES) {
        glide(ui, seconds);
    } else if (before == FINGER_SCROLLS && seconds > 0) {
        finger->speed += (finger->moved / seconds - finger->speed) * (1 - exp(-seconds / SPEED_SECONDS));
        finger->moved = 0;
    }
    return before == FINGER_GLIDES || (before == FINGER_WAITS && finger->state != before);
}
