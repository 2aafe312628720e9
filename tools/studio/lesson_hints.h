/* A lesson's hints, one at a time: the exercise's own, and then those for the pupil's program as it is now. It knows
 * nothing of drawing. */
#ifndef LESSON_HINTS_H
#define LESSON_HINTS_H

#include "tools/studio/live_run.h"

typedef struct Hints Hints;

/* For the run's lesson, in whose arena they live. */
Hints *hints_new(LiveRun *run);

void hints_next(Hints *hints);

/* Works for about so many seconds. Returns whether there is more to do, or something new to show. */
bool hints_work(Hints *hints, double seconds);

/* Of the button that leads on, marked with N_; NULL if there are no hints. */
const char *hints_label(const Hints *hints);

/* NULL while none shows. */
const char *hints_text(const Hints *hints, Arena *arena);

#endif
