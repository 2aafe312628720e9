/* Work spread over all cores. */
#ifndef WORKERS_H
#define WORKERS_H

#include "runtime/base/arena.h"

/* Calls job on each core at once, this thread among them, and waits for all. */
void workers_on_threads(void (*job)(void *context), void *context);

/* Calls job for each index in a process of its own, so that none can harm another, and done, here, as each ends.
 * Starts no more after Ctrl-C. */
void workers_in_processes(int count, void (*job)(void *context, int index), void (*done)(void *context), void *context);

/* Zeroed memory that those processes share with this one. It lasts as long as the arena. */
void *workers_shared_memory(Arena *arena, size_t size);

#endif
