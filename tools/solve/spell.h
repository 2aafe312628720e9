/* Turns a draft that solves the board into instructions. */
#ifndef SPELL_H
#define SPELL_H

#include "tools/solve/draft.h"

typedef struct {
    Code code;
    long long steps;
} WrittenOut;

/* Gives each guard the conditions that take the fewest steps. */
WrittenOut spell_draft(Arena *arena, const Puzzle *puzzle, const Draft *draft);

#endif
