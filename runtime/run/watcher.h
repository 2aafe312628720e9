/* Proves that a loop is endless: one activation of it meets the same world twice.
 *
 * Each time the step count doubles, the watcher asks to see every loop pass and call for a while. It follows the
 * outermost loop that it sees, and compares the whole world with one copy. */
#ifndef WATCHER_H
#define WATCHER_H

#include <karel.h>
#include <karel_engine.h>

typedef struct {
    enum karel_event event;
    int depth;
    int order; /* within a procedure, a loop's is less than that of the loops inside it */
    long long steps, actions;
} Sighting;

typedef struct {
    long long passes; /* after so many the world is as it was; 0 while nothing is proved */
    bool acts;
} Cycle;

/* Forgets what it was following, as after a jump in time to this step. */
void watcher_start(long long steps);

/* How many steps may pass before it must see the run again. */
long long watcher_patience(long long steps);

/* Optimised code numbers its loops afresh, so the watcher is shown it as a call: its loops are one deeper. */
void watcher_enter_region(int depth);

Cycle watcher_see(const Sighting *now);

#endif
