/* What a trial needs of a sequence, beyond pattern.h. */
#ifndef PATTERN_SEQUENCE_H
#define PATTERN_SEQUENCE_H

#include "tools/school/pattern/builder.h"

/* Whether it has still to find that world, or to learn that there is none. */
bool sequence_must_search(const Sequence *sequence, int number);

/* Builds one world, which may be a new one. Returns its area. */
int sequence_search(Sequence *sequence);

/* As sequence_world, with the letters and the choices. */
const Builder *sequence_built(Sequence *sequence, int number);

#endif
