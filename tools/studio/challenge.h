/* A challenge is a hand-out that a pupil makes by running her program: her world, what the program leaves as its goal,
 * and her scores as its pars. The program itself is never in it. */
#ifndef CHALLENGE_H
#define CHALLENGE_H

#include "tools/studio/link.h"

/* Robotín's goal is always to have every light on. So for a run that left some off, this is the board without those,
 * on which to run again. Else NULL. */
const World *challenge_board(const Setup *setup, const Result *result);

/* Returns NULL, or a sentence on why that run makes no challenge. */
const char *challenge_make(const Setup *setup, const Result *result, const char *title, Link *link);

#endif
