#ifndef RUNNABLE_MEMORY_H
#define RUNNABLE_MEMORY_H

#include "runtime/base/arena.h"

/* Whole pages that can be written and run, and last as long as the arena. NULL, with the cause in errno, where the
 * system forbids that. */
void *runnable_memory(Arena *arena, size_t size);

#endif
