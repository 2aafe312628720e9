/* Tries a program in the worlds of a pattern, a slice of work at a time. */
#ifndef TRIAL_H
#define TRIAL_H

#include "runtime/run/result.h"
#include "tools/school/pattern/pattern.h"

enum {
    BUDGET_A_WORLD = 50000,
    FAIR_SLOWNESS = 20, /* a program may always take this many times the steps of the solution */
};

typedef struct {
    const Program *const *solutions; /* what any of them leaves is a goal; lights need none */
    int solution_count;
    Checks checks;
    int worlds;       /* the most to try, from 1 to MOST_WORLDS */
    Limits limits;    /* for each run */
    long long budget; /* steps to make the worlds and their goals; and as many for a program, beyond its fair share */
    bool limit_grows; /* to the program's fair share of a world, where that is more */
} TrialRules;

/* A pattern's worlds with their goals. Each is made when a trial first needs it, and kept for the trials after. */
typedef struct Cases Cases;

/* The pattern and the solutions must last as long as the arena. */
Cases *cases_new(Arena *arena, const Pattern *pattern, TrialRules rules);

typedef enum {
    TRIAL_RUNNING,
    TRIAL_RIGHT_IN_ALL,   /* `tried` is the size of the family */
    TRIAL_RIGHT_IN_TRIED, /* the family has more worlds, or may have */
    TRIAL_TOO_SLOW,       /* right in those tried, but far slower than the solution */
    TRIAL_FAILED,
    TRIAL_SOLUTION_FAILED, /* the exercise's fault */
    TRIAL_INTERRUPTED,
} TrialVerdict;

typedef struct {
    TrialVerdict verdict;
    int tried;      /* so far. The first world that failed is counted, and those tried in search of a smaller are not */
    bool acted;     /* in a world where it was right */
    long long cost; /* in steps, of the program's runs and of starting them */

    /* After either kind of failure. */
    const World *world; /* the smallest failing world that was found */
    Goals goals;        /* none for lights, or if a solution failed */
    Result result;      /* of the program there, or of the solution, which is result.program */
} TrialReport;

typedef struct Trial Trial;

/* The trial and its report live in the arena. Several trials of the same cases may take turns, on one thread. */
Trial *trial_new(Arena *arena, Cases *cases, const Program *program);

/* A kind of failure that a trial lets pass. `left` is NULL unless the run ended well. */
typedef struct {
    bool (*holds)(const void *context, const World *start, Goals goals, const World *left);
    const void *context;
} Excuse;

void trial_excuse(Trial *trial, const Excuse *excuse);

/* For one who only asks whether it is right. It gets no more than so many steps beyond its fair share, and a world that
 * it fails in is not made smaller. */
void trial_hurry(Trial *trial, long long steps);

/* Works for about so many steps, of which a million take a few milliseconds. MOST_STEPS runs it to the end. */
const TrialReport *trial_advance(Trial *trial, long long steps);

/* "right in all 4,096 worlds", in the user's language. For a failure, the result has the cause. */
const char *trial_in_words(Arena *arena, const TrialReport *report);

#endif
