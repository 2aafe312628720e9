/* The conditions that stand before an instruction, taken together.
 *
 * Conditions change nothing and all look at the square ahead. So a row of them only decides at which kinds of square
 * the next instruction runs, and the search need not spell it out until it has a solution. */
#ifndef GUARD_H
#define GUARD_H

#include "tools/solve/puzzle.h"

/* What is known of a guard: two sets of kinds. At any other kind it may do as it likes. */
typedef struct {
    unsigned char runs, skips;
} Guard;

enum { LONGEST_GUARD = 4, IMPOSSIBLE_GUARD = 100 };

typedef struct {
    int length;
    int codes[LONGEST_GUARD];
} Conditions;

/* Whether one condition asks for just these kinds. */
static inline bool is_one_question(int kinds)
{
    return kinds == 1 << KIND_WALL || kinds == 1 << KIND_LIT || kinds == 1 << KIND_UNLIT;
}

/* The fewest conditions that do it. It must run at some kind. guard.c has the rows. */
static inline int guard_length(Guard guard)
{
    enum { EMPTY = 1 << KIND_EMPTY };
    int runs = guard.runs;
    int skips = guard.skips;
    if (!skips)
        return 0;
    if (runs & skips || skips == (ALL_KINDS & ~EMPTY))
        return IMPOSSIBLE_GUARD;
    if (is_one_question(runs) || is_one_question(skips))
        return 1;
    return runs & EMPTY ? 3 : (runs | EMPTY) == ALL_KINDS ? 4 : 2;
}

/* The fastest of the shortest rows, for an instruction that is reached so many times with each kind ahead. Adds their
 * steps, and those of the instruction itself, to *steps. */
Conditions guard_conditions(Guard guard, const int visits[KIND_COUNT], long long *steps);

#endif
