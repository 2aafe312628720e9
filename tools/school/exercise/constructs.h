/* Which constructs a program really uses. */
#ifndef CONSTRUCTS_H
#define CONSTRUCTS_H

#include "compiler/front/tree.h"

typedef enum {
    CONSTRUCT_LOOP,
    CONSTRUCT_PROCEDURE,
    CONSTRUCT_RECURSION,
    CONSTRUCT_CONDITION,
    CONSTRUCT_COUNT
} Construct;
extern const char *const construct_names[]; /* as in must-use, then NULL */

/* Sets those that the tree's entry can reach, and that have an action inside. */
void constructs_used(const Tree *tree, bool used[CONSTRUCT_COUNT]);

#endif
