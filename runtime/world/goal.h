/* Compares the world that a run left with the goals that it should meet. */
#ifndef GOAL_H
#define GOAL_H

#include "runtime/world/world.h"

/* What a goal that is made from a solution's run asks for. */
typedef struct {
    bool marks, square, heading;
} Checks;

/* Turns the world that a solution left into a goal. */
void goal_make(World *left, Checks checks);

/* A wall counts as a square with no marks. */
bool goal_square_met(karel_square wanted, karel_square found);

bool goal_fits(const World *goal, const World *world);

/* The first of those that differ least from the world, or NULL if there are none. */
const World *goal_nearest(Goals goals, const World *world);

/* True if the world meets one of the goals, or there are none. */
bool goal_met(Goals goals, const World *world);

/* NULL if the world meets one of the goals, or there are none; else how it differs from the nearest. A goal of
 * another size is never met. Only a mismatch takes memory. */
const char *goal_mismatch(Arena *arena, Goals goals, const World *world);

#endif
