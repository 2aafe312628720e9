/* What shows of a run of C under its text: the open calls with their variables, what it has printed, and a field for
 * what it reads from the keyboard. */
#ifndef RUN_PANE_H
#define RUN_PANE_H

#include "runtime/view/app/app.h"

typedef struct RunPane RunPane;

/* It is freed with the arena. */
RunPane *run_pane_new(Arena *arena, App *app, Ui *ui);

/* Call it after each app_tick(). */
void run_pane_follow(RunPane *pane);

/* It takes its room from the end of the column: none before the run has begun. */
void run_pane_draw(RunPane *pane, const Scene *scene, Layout *column);

#endif
