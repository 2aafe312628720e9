/* From SDL's events to the kit's. */
#ifndef EVENTS_H
#define EVENTS_H

#include "runtime/view/kit/event.h"

/* What must be remembered from one event to the next. */
typedef struct {
    double pixels_a_point; /* the pointer's place comes in the window's points */
    Spot pointer;
    int button;       /* that is held, or 0 */
    int shifts_held;  /* a bit for each of the two */
    bool shift_alone; /* nothing else has been pressed with it */
    bool in_shortcut; /* the last key came with Ctrl or Alt, so any text that it gives is not meant */
    Uint32 shift_pressed_at;
    Arena *drop_arena;
    Paths dropped;
} Devices;

/* False for one that means nothing to a screen. */
bool event_from_sdl(Devices *devices, const SDL_Event *from, Event *event);

#endif
