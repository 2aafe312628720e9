/* The world of a program that belongs to no exercise: a file's, one that was given, or the program's default. */
#ifndef OWN_WORLD_H
#define OWN_WORLD_H

#include "runtime/view/app/world_saving.h"
#include "tools/studio/lesson.h"

typedef struct {
    Loader loader; /* first, so that it leads back here */
    Program program;
    RunOptions options;
    WorldFile file; /* it need not exist yet */
    Setup *loaded;  /* the world and the goals, or their errors */
    Tab given;      /* in place of those, if it has a world */
    bool stale;
} OwnWorld;

/* The paths and the worlds are copied into the arena. With no world, NAME.txt is where that of NAME.karel will go. */
void own_world_open(OwnWorld *own, Arena *arena, const Work *work, const char *program);
void own_world_close(OwnWorld *own);

/* For this program. It has no world after errors, and lasts until the next call. */
Tab own_world_get(OwnWorld *own, const Program *program);

/* Whether one of its files is no longer as it was read. */
bool own_world_has_changed(OwnWorld *own);

#endif
