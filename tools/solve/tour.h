/* Programs with no calls and no conditions: a walk from light to light. The fastest program is always one of these. */
#ifndef TOUR_H
#define TOUR_H

#include "tools/solve/puzzle.h"

enum { MOST_LIGHTS_EXACT = 16 };

/* The others need this to hold. */
bool tour_reaches_all(const Puzzle *puzzle);

/* Always goes to a nearest light. A seed other than 0 breaks the ties, and now and then takes the next nearest.
 * False if that takes too many steps. */
bool tour_greedy(Arena *arena, const Puzzle *puzzle, unsigned seed, Code *tour);

/* The shortest of all, for up to MOST_LIGHTS_EXACT unlit lights. False if time ran out. */
bool tour_shortest(Arena *arena, const Puzzle *puzzle, double deadline, Code *tour);

/* No tour is shorter. */
int tour_lower_bound(const Puzzle *puzzle);

/* Nor shorter than this, which is closer but takes some milliseconds. */
int tour_close_lower_bound(const Puzzle *puzzle);

/* Moves repeated stretches into subroutines, while that saves memory. */
Code tour_fold(Arena *arena, const Code *tour, long long max_steps);

#endif
