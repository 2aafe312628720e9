/* Runs a program unseen, and notes the path that the robot would take. */
#ifndef PREVIEW_H
#define PREVIEW_H

#include "compiler/front/tree.h"
#include "runtime/run/machine.h"
#include "runtime/view/draw/world.h"

/* Zeroed, it shows nothing. */
typedef struct {
    PathPreview path; /* it has no end while it is being worked out, nor if the run is too long for that */

    Arena *arena, *path_arena;
    Machine *machine;
    World *world;
    ARRAY(PathStep) steps;
    const Program *program;  /* NULL with nothing left to do */
    int first_lit, last_lit; /* lines */
    int lit_below;           /* the depth of the outermost open call from those lines */
    long long actions;
    bool lit;
    double deadline;
} Preview;

/* The line lights what it does itself, in the block or procedure that it opens or ends, and in what it calls.
 * The program must last until the work is done or stopped. */
void preview_start(Preview *preview, const Tree *tree, const Program *program, const World *world, Limits limits,
                   int line);

/* Works for about so many seconds. Returns whether there is more to do. */
bool preview_work(Preview *preview, double seconds);

/* The first keeps the path so far. */
void preview_stop(Preview *preview);
void preview_clear(Preview *preview);
void preview_free(Preview *preview);

#endif
