/* What a trial needs of its cases, beyond trial.h. */
#ifndef PATTERN_CASES_H
#define PATTERN_CASES_H

#include "compiler/pattern/sequence.h"
#include "compiler/pattern/trial.h"

/* A world, and the goals that the solutions have left in it so far. */
typedef struct {
    World world;
    const bool *ignored; /* by square, or NULL */
    const World **goals; /* no two the same */
    int goal_count;
    int solved;      /* by how many solutions */
    long long steps; /* of the slowest of them */
} Case;

struct Cases {
    Arena *arena;
    const Pattern *pattern;
    TrialRules rules;
    Sequence *sequence;
    ARRAY(const Case *) kept; /* the first of the sequence, as many as there is room for */
    size_t kept_bytes;
};

Case *case_new(Arena *arena, const Cases *cases, const Builder *built);

/* Takes note of the world that the next solution has left. */
void case_add_goal(Arena *arena, const Cases *cases, Case *one, const World *left);

/* Whether that world of the sequence is the next to keep, and there is room for it. Then it belongs in their arena. */
bool cases_would_keep(const Cases *cases, int number);
void cases_keep(Cases *cases, const Case *one);

#endif
