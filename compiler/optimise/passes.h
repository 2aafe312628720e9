/* The optimiser's passes, in the order in which they run. */
#ifndef PASSES_H
#define PASSES_H

#include "compiler/optimise/graph.h"

/* What a region stands in for: a loop, or the body of a procedure. */
typedef struct {
    Procedure *procedure;
    Node *loop;   /* in that procedure, or NULL for all of it */
    int size;     /* statements, with those of all that it calls */
    double steps; /* a guess at its share of the run */
} Candidate;

typedef ARRAY(Candidate) Candidates;

/* choose.c: the largest pieces of at most `most` statements that are worth optimising, the best first. */
Candidates choose_regions(Arena *arena, const Tree *tree, int most);

/* lower.c: calls are inlined `depth` deep, and small ones at any depth; with NO_GROWTH, none is, and no loop is
 * unrolled. Returns NULL if that takes more than `budget` ops. */
enum { NO_GROWTH = -1 };
Graph *lower(Arena *arena, const Candidate *candidate, int depth, int budget);

/* headings.c */
void split_by_heading(Graph *graph);

/* facts.c */
void skip_known_tests(Graph *graph);

/* defer.c */
void defer_updates(Graph *graph);

/* What is pending at the far end of an edge. */
Pending pending_after(const Op *op, Edge edge);

#endif
