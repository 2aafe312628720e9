/* Tries every program of a size, on all cores. */
#ifndef SEARCH_H
#define SEARCH_H

#include "tools/solve/sketch.h"

/* The programs to try. A narrow family proves nothing, but reaches larger sizes. */
typedef struct {
    int subroutines;
    bool conditions;
} Family;

typedef struct {
    bool found;
    Code code;     /* the fastest found */
    bool complete; /* neither the deadline nor Ctrl-C cut it short */
} SearchResult;

/* Looks for solutions of up to `size` instructions and at most max_steps steps. The board must have an unlit light. */
SearchResult search_programs(Arena *arena, const Puzzle *puzzle, Needs needs, Family family, int size,
                             long long max_steps, double deadline);

#endif
