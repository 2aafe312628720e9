/* C that an earlier release wrote, and that no longer compiles as it is. */
#ifndef C_MIGRATE_H
#define C_MIGRATE_H

#include "runtime/text/source.h"

/* The same program, line for line. Any other C comes back unchanged. */
const Source *migrate_c(Arena *arena, const Source *source);

#endif
