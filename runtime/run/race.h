/* Chooses between the two fast forms of a program: its region, and its look-up. Which is the faster depends on how well
 * this processor guesses this run's branches, and that can change as the run goes on. So each time the run has grown
 * twice as long, both make a few short heats against the clock. They give the same results, so no result depends on it.
 */
#ifndef RACE_H
#define RACE_H

#include "runtime/run/program.h"

typedef struct {
    long long until; /* the step at which the next race starts, or this heat ends */
    int heats_left;
    long long from; /* the step and the time at which this heat began, or went on after a pause */
    double started;
    double best[FORM_COUNT]; /* seconds a step */
} Race;

Race race_new(void);

/* The form to run now. */
const Entrances *race_runner(const Race *race, const ProgramCode *code);

/* How many more steps may pass before the next race_review. */
long long race_plan(const Race *race, const ProgramCode *code, long long steps);

/* Starts a race or ends a heat, if it is time to. */
void race_review(Race *race, ProgramCode *code, long long steps);

/* A pause is no part of a heat. */
void race_resume(Race *race, const ProgramCode *code, long long steps);

#endif
