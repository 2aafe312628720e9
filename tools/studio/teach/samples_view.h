/* The samples of one pattern of an exercise, and how its solution fares in them. */
#ifndef SAMPLES_VIEW_H
#define SAMPLES_VIEW_H

#include "runtime/view/draw/world.h"
#include "tools/school/pattern/samples.h"
#include "tools/studio/studio.h"
#include "tools/studio/teach/edited_exercise.h"

/* All that the caller does not set follows the exercise's last reading, and lives in it. */
typedef struct {
    EditedExercise *edited; /* set by the caller */
    const char *name;       /* set by the caller */
    const Pattern *pattern; /* NULL after errors */
    Samples *samples;       /* likewise, and until they are due */
    double due;
    long long reading;
    int page;
} SamplesView;

/* Slow samples wait for a pause in typing. Returns whether the samples have just been made. */
bool samples_view_catch_up(SamplesView *view);

void samples_view_draw(SamplesView *view, Layout *column);

/* A world, an arrow, and what it becomes; with no goal, a question mark. Returns where the goal's squares are. */
Rect draw_world_and_goal(Ui *ui, Rect room, const World *world, const WorldView *goal);

/* The first page of samples. */
Bytes samples_view_png(SamplesView *view, Arena *arena);

/* A page of the studio with nothing but the view, which must outlast it. */
void samples_page_open(Studio *studio, SamplesView *view);

#endif
