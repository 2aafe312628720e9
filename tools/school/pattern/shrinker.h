/* Proposes ever smaller worlds of a pattern that are like a given one. */
#ifndef PATTERN_SHRINKER_H
#define PATTERN_SHRINKER_H

#include "tools/school/pattern/builder.h"

typedef struct Shrinker Shrinker;

/* It starts from what that builder has built. */
Shrinker *shrinker_new(Arena *arena, const Builder *from);

/* Builds the next attempt; NULL when there is none left. Only one that is smaller is worth trying. */
const Builder *shrinker_next(Shrinker *shrinker, bool *smaller);

/* Goes on from the last attempt. */
void shrinker_accept(Shrinker *shrinker);

#endif
