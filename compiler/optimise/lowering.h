/* What the parts of lowering share. They build the graph forwards, from the open edge `at`. */
#ifndef LOWERING_H
#define LOWERING_H

#include "compiler/optimise/passes.h"

#define THOUGHT ((Cost){1, 0})

/* An edge that leads nowhere yet. */
typedef struct {
    int op;
    bool other;
} Cursor;

typedef struct {
    const Procedure *procedure;
    int entry, exit;
    ARRAY(int) resumes;
} Body;

typedef struct {
    Graph *graph;
    int inline_depth, budget;
    ARRAY(Body *) bodies;
    Cursor at;
    const Place *place;
    const int *site;
    int frame, depth;
    int first_counter, counter; /* of this body: those from first up to counter are in use */
    bool reentrant;
    int order, uncounted_loops;
    double work; /* steps at most since the body began, with loops that poll counted once */
} Lowering;

/* lower.c. A new op is not yet linked in; an added one is, and the graph goes on from it. */
int lower_new_op(Lowering *self, OpKind kind, int value);
Op *lower_add(Lowering *self, OpKind kind, int value);
void lower_go_to(Lowering *self, int op);
void lower_link(Lowering *self, Cursor from, int op);
void lower_spend(Lowering *self, Cost cost);

/* These go on where the answer is yes, and return the edge where it is no. */
Cursor lower_branch(Lowering *self, OpKind kind, int value);
Cursor lower_test(Lowering *self, const Test *test);

/* A branch that ends the run on no. */
void lower_require(Lowering *self, OpKind kind, int value, enum karel_event failure);

void lower_list(Lowering *self, const Node *list);

/* lower_calls.c */
void lower_call(Lowering *self, const Node *node);
void lower_bodies(Lowering *self);

/* lower_loops.c */
void lower_loop(Lowering *self, const Node *loop);

#endif
