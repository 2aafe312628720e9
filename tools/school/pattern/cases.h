/* What a trial needs of its cases, beyond trial.h. */
#ifndef PATTERN_CASES_H
#define PATTERN_CASES_H

#include "tools/school/pattern/sequence.h"
#include "tools/school/pattern/trial.h"

typedef struct KeptCase KeptCase;

struct Cases {
    Arena *arena;
    const Pattern *pattern;
    TrialRules rules;
    Sequence *sequence;
    ARRAY(const KeptCase *) kept; /* the first of the sequence, as many as there is room for */
    size_t kept_bytes;
};

/* A world, and the goals that the solutions have left in it so far. A trial has one, and fills it again and again. */
typedef struct {
    World *worlds; /* the start, and then the goals */
    Goals goals;
    int solved;      /* by how many solutions */
    long long steps; /* what the slowest of them has cost */
    bool *ignored;   /* by square */
} Case;

Case case_new(Arena *arena, const Cases *cases);

/* The first leaves the solutions to be run. */
void case_open(Case *one, const Builder *built);
void case_open_kept(Case *one, const Cases *cases, int number);

/* Takes note of the world that the next solution has left. A goal that is there already is not added again. */
void case_add_goal(Case *one, const Cases *cases, const World *left);

/* Keeps a solved case if it is the next of the sequence, and there is room. */
void cases_keep(Cases *cases, const Case *one, int number);

#endif
