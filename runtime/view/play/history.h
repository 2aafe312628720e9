/* Saved states of a machine, evenly spread over a run and thinned to a budget. Any moment is a short replay away. */
#ifndef HISTORY_H
#define HISTORY_H

#include "runtime/run/machine.h"

enum { HISTORY_SNAPSHOTS = 1024, HISTORY_BYTES = 64 << 20 };

typedef struct {
    Snapshot snapshots[HISTORY_SNAPSHOTS];
    int count;
    size_t bytes;
    long long interval;
} History;

/* Saves the paused machine if it is far enough past the last snapshot. */
void history_offer(History *history, const Machine *machine, long long steps);

/* The latest at or before a step. There is one once step 0 has been offered. */
const Snapshot *history_before(const History *history, long long steps);

void history_clear(History *history);

#endif
