/* The world of a program that belongs to no exercise: a file's, or the program's default. With no
 * file, NAME.txt is where that of NAME.karel will go. In the pupil's folder it saves itself. */
#ifndef OWN_WORLD_H
#define OWN_WORLD_H

#include "runtime/view/app/kept_world.h"
#include "tools/studio/lesson.h"

/* Stands in for a program that is compiled elsewhere, since that decides how its world is read. */
typedef struct {
    Loader loader; /* first, so that it leads back here */
    Program program;
} KnownProgram;

KnownProgram known_program(Program program);

typedef struct {
    /* Set these, and then open it. */
    Arena *arena;
    Pupil *pupil;
    App *app;
    KeptFile *program_file;
    Handler restart; /* gives the App a setup with own_world_get() */

    KeptWorld *world; /* NULL until it is opened */
    RunOptions options;
    Setup *loaded;                              /* the world and the goals, or their errors; NULL to load them again */
    unsigned long long loaded_base, saved_base; /* the kept file's base at the last loading, and at the last look */
} OwnWorld;

/* It may be opened again for another world, once it may close. Unsaved edits from before come back. */
void own_world_open(OwnWorld *own, Work work);

/* Close it before the App and the program's file. */
void own_world_close(OwnWorld *own);

/* For this program. It has no world after errors, and lasts until the next call. */
Tab own_world_get(OwnWorld *own, const Program *program);

/* As for a kept file. They do nothing if it was never opened. */
bool own_world_look(OwnWorld *own);
void own_world_flush(OwnWorld *own);
bool own_world_may_close(OwnWorld *own, Handler then);

/* Whether one of the pupil's programs was last run in that world. */
bool own_world_belongs_to(const Pupil *pupil, const char *program, const char *world);

#endif
