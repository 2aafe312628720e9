/* Goals for the worlds on show, from a model answer. */
#ifndef MAKE_GOALS_H
#define MAKE_GOALS_H

#include "compiler/compile.h"
#include "tools/school/exercise/check.h"

/* The goal file for a finding of that check which has passed. NULL for a board with lights, which needs none. */
const char *goal_text_of(Arena *arena, const Finding *finding, Checks checks);

/* Writes the goals that a model answer meets: all of them or, after an error, none. Returns the exit status. */
int goals_make(const Exercise *exercise, const Compilation *solution, const RunOptions *options, Checks checks);

#endif
