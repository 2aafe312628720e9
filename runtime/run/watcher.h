/* Proves that a loop is endless: one activation of it meets the same world twice.
 *
 * Each time the step count doubles, the watcher asks to see every loop pass and call for a while. It follows the
 * outermost loop that it sees, and compares the whole world with one copy. No region runs meanwhile, so what it finds
 * does not depend on what was optimised. */
#ifndef WATCHER_H
#define WATCHER_H

#include "runtime/run/board.h"
#include "runtime/run/rules.h"

typedef struct {
    enum karel_sight sight;
    int depth;
    int site; /* within a procedure, a loop's is less than that of the loops inside it */
    long long steps, actions;
    int square, heading; /* of the robot */
} LoopSighting;

typedef struct {
    long long passes; /* after so many the world is as it was; 0 while nothing is proved */
    bool acts;
} Cycle;

typedef struct {
    long long from, until; /* the steps that it watches now, or next */
    int depth_bound;       /* at which it gives this watch up; 0 before it has seen anything */
    bool following, copied;
    LoopSighting loop; /* its first sighting, and then the one at which the world was copied */
    long long passes;
    int differing_row;
} Watcher;

void watcher_start(Watcher *watcher, long long unwatched_steps);

/* The step from which it must see the run, which may be past. */
long long watcher_next(Watcher *watcher, long long steps);

/* Most passes and calls tell it nothing. */
static inline bool watcher_cares(const Watcher *watcher, enum karel_sight sight, int depth)
{
    return sight == KAREL_SEES_LOOP || watcher->following || depth >= watcher->depth_bound;
}

/* The copy has room for the board's squares, and is the watcher's own. */
Cycle watcher_see(Watcher *watcher, const LoopSighting *now, const Board *board, karel_square *copy);

#endif
