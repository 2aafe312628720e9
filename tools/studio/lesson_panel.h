/* What a lesson adds to the program page: the statement with its hints, the tabs of its worlds, the check with
 * its verdict, and the programs that are kept. */
#ifndef LESSON_PANEL_H
#define LESSON_PANEL_H

#include "tools/studio/live_run.h"
#include "tools/studio/studio.h"

typedef struct LessonPanel LessonPanel;

/* For the run's lesson, in whose arena it lives. The button leads on from a right program, or from an example. */
LessonPanel *lesson_panel_new(Studio *studio, LiveRun *run, Button go_on);

/* For when the pupil asks for a run and there is none. Returns whether that has been dealt with. */
bool lesson_panel_start_run(LessonPanel *panel);

/* The CONTROL_ bits of what has not arrived, or has no use here, and is not needed just now. */
int lesson_panel_hidden(const LessonPanel *panel);

/* Those that are new here, until the level has been passed. */
int lesson_panel_arriving(const LessonPanel *panel);

/* Gives the scene what the lesson has to say, and to ask. */
void lesson_panel_show(LessonPanel *panel, Scene *scene, Ui *ui);

/* In place of live_run_tick(). */
double lesson_panel_tick(LessonPanel *panel, double seconds, bool with_preview);

void lesson_panel_close_dialog(LessonPanel *panel);

int lesson_panel_task_height(const LessonPanel *panel, Ui *ui, int width);
void lesson_panel_draw_task(LessonPanel *panel, Ui *ui, Rect rect);

enum { MOST_LESSON_BUTTONS = 2 };

/* Those for the bar at the top. Returns how many. */
int lesson_panel_bar_buttons(LessonPanel *panel, int hidden, Button *buttons);

/* The same for over the board. */
int lesson_panel_buttons(LessonPanel *panel, int hidden, Button *buttons);

/* 0 with only one world. */
int lesson_panel_tabs_width(LessonPanel *panel, Ui *ui);
void lesson_panel_draw_tabs(LessonPanel *panel, Ui *ui, Rect row);

void lesson_panel_draw_hint(LessonPanel *panel, Layout *column);

/* Call it last in a pass. */
void lesson_panel_draw_dialog(LessonPanel *panel, Ui *ui);

#endif
