/* A paused run of any program but plain C, copied out of its machine. It holds no address, so any machine that was
 * started with the same program, world and limits can go on from it. */
#ifndef SNAPSHOT_H
#define SNAPSHOT_H

#include "runtime/run/machine.h"

/* A zeroed one is empty. */
typedef struct {
    long long steps;
    void *bytes;
    size_t size;
} Snapshot;

size_t snapshot_size(const Machine *machine);

/* In place of what the snapshot held. */
void snapshot_take(Snapshot *snapshot, const Machine *machine);
const Progress *snapshot_restore(const Snapshot *snapshot, Machine *machine);
void snapshot_drop(Snapshot *snapshot);

#endif
