/* The optimiser. It leaves the tree as it is, and builds a faster stand-in, a region, for the hot code. */
#ifndef OPTIMISE_H
#define OPTIMISE_H

#include "compiler/optimise/graph.h"

/* How often each part of a program runs: as the stepped form has counted, or as a guess. */

typedef struct {
    int size;    /* its hot sites */
    int callers; /* the hot sites that call it */
} Weight;

typedef struct {
    const Visits *visits; /* by site */
    Weight *weights;      /* by the index of a procedure */
    int size;             /* all hot sites */
    int copies;           /* the same, counted once for each heading that they were seen in */
    double times;         /* the visits to all of them */
    double surprises;     /* the answers among those that a processor would not have guessed */
    int capacity;         /* of the squares, in the world that the program is expected to run in */
    int max_depth;        /* that the run is allowed */
    bool guessed;         /* and so nothing is cold */
} Profile;

Profile profile_of(Arena *arena, const Tree *tree, const Visits *visits, int max_depth);

/* One by which everything that the program can reach is hot, in every heading (a huge program only in part).
 * Its visits are in proportion to those of a trial run, if there was one. */
Profile profile_guess(Arena *arena, const Tree *tree, const Sites *sites, const Visits *trial);

static inline double profile_times(const Profile *profile, int site)
{
    const unsigned *facing = profile->visits[site].facing;
    return (double)facing[0] + facing[1] + facing[2] + facing[3];
}

/* What ran only once is not worth compiling again. */
static inline bool profile_is_hot(const Profile *profile, int site)
{
    return profile_times(profile, site) > 1;
}

/* The mean length of a walk to the wall, by the visits to its test and its step. */
static inline double profile_walk(double tests, double steps)
{
    return steps / MAX(tests - steps, 1);
}

/* The first pass, from the tree to a graph. It inlines and unrolls the hottest code, as far as a budget allows. NULL if
 * nothing is hot, or far too much. */
Graph *lower_within_budget(Arena *arena, const Tree *tree, const Profile *profile);

/* The same with every call inlined that is no recursion, no walks, and only cold calls left out. NULL if that is too
 * much. */
Graph *lower_flat(Arena *arena, const Tree *tree, const Profile *profile);

/* shortcuts.c, once the headings are known. */
void expect_walks(Graph *graph, const Profile *profile);
void recount_marks(Graph *graph, const Profile *profile);

/* NULL if nothing is hot, or far too much. */
Graph *optimise(Arena *arena, const Tree *tree, const Profile *profile);

/* NULL if it could not be the faster form. */
Lookup *tabulate(Arena *arena, const Tree *tree, const Profile *profile);

#endif
