/* The optimiser's first pass, from the tree to a graph. */
#ifndef LOWER_H
#define LOWER_H

#include "compiler/optimise/graph.h"
#include "compiler/optimise/profile.h"

/* Inlines and unrolls the hottest code, as far as a budget allows. NULL if nothing is hot, or far too much. */
Graph *lower_within_budget(Arena *arena, const Tree *tree, const Profile *profile);

#endif
