/* The controls of a level's page arrive one by one, each with the level whose settings bring it. */
#ifndef ARRIVALS_H
#define ARRIVALS_H

#include "runtime/view/draw/scene.h"
#include "tools/school/exercise/exercise.h"

/* Beside those in scene.h. */
enum {
    CONTROL_HINT = FIRST_HOST_CONTROL,
    CONTROL_UNDO = FIRST_HOST_CONTROL << 1,
    CONTROL_GOAL = FIRST_HOST_CONTROL << 2,
    CONTROL_LENGTH = FIRST_HOST_CONTROL << 3,
    CONTROL_TIME = FIRST_HOST_CONTROL << 4,
    CONTROL_CHECK = FIRST_HOST_CONTROL << 5,
    CONTROL_VERSIONS = FIRST_HOST_CONTROL << 6,
    CONTROL_PATH = FIRST_HOST_CONTROL << 7,
    CONTROL_SHARE = FIRST_HOST_CONTROL << 8,
    CONTROL_HAND_IN = FIRST_HOST_CONTROL << 9,
};

/* The key of the setting that shows them all from the start. */
#define ALL_CONTROLS "all-controls"

typedef struct {
    int here, later; /* CONTROL_ bits. What no level of a track brings is there from its start */
} Arrivals;

/* A chapter's example comes before its first level. */
Arrivals arrivals_at(Arena *arena, Levels levels, const Level *level);

/* 0 for a name that none has. */
int control_named(const char *name);

/* A line on each, or NULL for none. */
const char *arrivals_in_words(Arena *arena, int wanted);

/* Rings those that this pass has drawn. */
void arrivals_point_out(Ui *ui, int wanted);

#endif
