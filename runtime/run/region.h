/* Hands the running machine over to optimised code, and takes it back. */
#ifndef REGION_H
#define REGION_H

#include "runtime/run/machine.h"

/* What every region keeps to; the optimiser checks it. */
enum { MOST_UNPOLLED_STEPS = 1 << 18, MOST_REGION_COUNTERS = 256 };

/* Returns only if no region can take the run from this site. Otherwise the run goes on from where the region left. */
void region_try(Machine *machine, int site);

#endif
