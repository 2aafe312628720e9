/* Shapes of code that have a cheaper form. */
#ifndef SHAPES_H
#define SHAPES_H

#include "compiler/front/tree.h"

/* A procedure so small, with all that it calls, that it is always inlined. */
bool shape_is_small(const Procedure *procedure);

/* A loop that only steps up to the wall. */
bool shape_is_walk(const Node *loop);

/* How many copies of its pass replace a short loop, or -1. */
int shape_passes_to_unroll(const Node *loop);

#endif
