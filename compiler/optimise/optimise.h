/* The optimiser. It leaves the tree as it is, and builds a faster stand-in, a region, for each hot part of it. */
#ifndef OPTIMISE_H
#define OPTIMISE_H

#include "compiler/optimise/graph.h"

typedef ARRAY(Graph *) Regions;

/* Notes in the tree which region, from 1, stands in for what. The best come first. */
Regions optimise(Arena *arena, Tree *tree);

#endif
