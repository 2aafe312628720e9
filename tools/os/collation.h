/* The order in which the user's system lists names. */
#ifndef COLLATION_H
#define COLLATION_H

#include "runtime/base/arena.h"

/* Keys that strcmp puts in that order. NULL where the system has none but that of the bytes. */
const char *collation_key(Arena *arena, const char *name);

#endif
