/* Samples of a pattern for a teacher to look at, the smallest worlds first. */
#ifndef SAMPLES_H
#define SAMPLES_H

#include "tools/school/pattern/trial.h"

enum { SAMPLES_A_PAGE = 6 };

typedef struct {
    const World *world;
    Goals goals;
    const char *fault; /* how a solution fails there, as a sentence; or NULL */
} Sample;

typedef struct {
    Sample items[SAMPLES_A_PAGE];
    int count;
} SamplePage;

typedef struct Samples Samples;

/* Whether its worlds may be so large that making samples holds up a frame. */
bool samples_are_slow(const Pattern *pattern);

/* Of the rules, the solutions, the checks and the limits count. With no solutions there are no goals. */
Samples *samples_new(Arena *arena, const Pattern *pattern, TrialRules rules);

int samples_page_count(const Samples *samples);

/* From 0. The first has the smallest sizes, and one of the largest. It runs the solutions when it is first asked for.
 */
const SamplePage *samples_page(Samples *samples, int number);

/* "4,096 worlds", or "at least 10,000 worlds". */
const char *samples_family_in_words(const Samples *samples);

#endif
