#ifndef SHAPE_H
#define SHAPE_H

#include "compiler/front/tree.h"

/* A text that programs share exactly if they are the same apart from names, comments, layout and the order of their
 * procedures. NULL for a program that does nothing. */
const char *shape_of_tree(Arena *arena, const Tree *tree);

/* For a program with errors, which has no sound tree: its words, less the comments. */
const char *shape_of_text(Arena *arena, const char *text, const char *tints);

#endif
