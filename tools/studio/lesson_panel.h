/* What a lesson adds to the program page: the statement with its hints, the tabs of its worlds, the check with
 * its verdict, and the programs that are kept. */
#ifndef LESSON_PANEL_H
#define LESSON_PANEL_H

#include "tools/studio/live_run.h"
#include "tools/studio/studio.h"

typedef struct LessonPanel LessonPanel;

/* For the run's lesson, in whose arena it lives. The handler leads on from a right program: to the next level, or for
 * an exercise to the hand-in. */
LessonPanel *lesson_panel_new(Studio *studio, LiveRun *run, Handler go_on);

/* In place of live_run_tick(). */
double lesson_panel_tick(LessonPanel *panel, double seconds, bool with_preview);

/* It opens the list of kept programs, where the pupil can also start over. */
Button lesson_panel_versions_button(LessonPanel *panel);

void lesson_panel_close_dialog(LessonPanel *panel);

void lesson_panel_draw_statement(LessonPanel *panel, Layout *column);
void lesson_panel_draw_tabs(LessonPanel *panel, Layout *column);

/* Call it last in a pass. */
void lesson_panel_draw_dialog(LessonPanel *panel, Ui *ui);

#endif
