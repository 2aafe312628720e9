/* A temporary folder for a compiler to work in. */
#ifndef SCRATCH_H
#define SCRATCH_H

#include "runtime/text/diagnostics.h"

/* It is removed when the arena is freed. NULL after an error. */
const char *scratch_folder(Arena *arena, Diagnostics *diagnostics);

/* Returns the path of the new file, or NULL after an error. */
const char *scratch_put(const char *folder, const char *name, const char *bytes, size_t size, Diagnostics *diagnostics);

#endif
