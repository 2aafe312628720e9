/* What a trial needs of a sequence, beyond pattern.h. */
#ifndef SEQUENCE_H
#define SEQUENCE_H

#include "tools/school/pattern/builder.h"

/* Limits what the worlds may cost together, unless the family is tried whole. Then each must be charged for before the
 * next is asked for; doing so again changes nothing. */
void sequence_set_budget(Sequence *sequence, long long budget);
void sequence_charge(Sequence *sequence, int number, long long cost);

/* Whether it has still to find that world, or to learn that there is none. */
bool sequence_must_search(const Sequence *sequence, int number);

/* Builds one world, which may be a new one. Returns its area. */
int sequence_search(Sequence *sequence);

/* As sequence_world, with the letters and the choices. */
const Builder *sequence_built(Sequence *sequence, int number);

/* Proposes ever smaller worlds of a pattern that are like a given one. */

typedef struct Shrinker Shrinker;

/* It starts from what that builder has built. */
Shrinker *shrinker_new(Arena *arena, const Builder *from);

/* Builds the next attempt; NULL when there is none left. Only one that is smaller is worth trying. */
const Builder *shrinker_next(Shrinker *shrinker, bool *smaller);

/* Goes on from the last attempt. */
void shrinker_accept(Shrinker *shrinker);

#endif
