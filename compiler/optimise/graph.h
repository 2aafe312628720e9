/* A region as a flow graph: what the optimiser's passes work on. */
#ifndef GRAPH_H
#define GRAPH_H

#include "compiler/front/tree.h"

typedef enum {
    /* These are gone once the headings are known. */
    OP_JOIN,
    OP_TURN,      /* value: left turns */
    OP_IF_FACING, /* value: a Heading */
    /* These two are only noted, and done later. */
    OP_MOVE,
    OP_MARK, /* value: +1 or -1 */
    /* Branches, to `next` on yes and to `other` on no. */
    OP_IF_OPEN,
    OP_IF_MARK,
    OP_IF_SPACE, /* for another mark */
    OP_IF_HOME,
    OP_IF_LIT,
    OP_IF_UNLIT,
    OP_IF_ROOM,   /* for `value` more calls */
    OP_IF_AGAIN,  /* counts down the counter `value` */
    OP_IF_CALLER, /* the frame of the innermost real call is below `value` */
    /* The rest. */
    OP_COUNT_FROM, /* sets the counter `value` to `count` */
    OP_SWITCH,
    OP_WALK,   /* up to the wall */
    OP_POLL,   /* value: the event; count: the loop's order */
    OP_CALL,   /* opens `frame`, and saves `count` counters from `value` on */
    OP_RESUME, /* undoes its OP_CALL */
    OP_END,    /* value: the event */
    OP_EXIT,
} OpKind;

enum { NO_OP = -1, NO_FRAME = -1 };

typedef struct {
    int steps, actions;
} Cost;

typedef struct {
    int to;
    Cost cost;
} Edge;

/* What has happened, but is not yet in the region's variables. */
typedef struct {
    Cost cost;
    Point move;
    int marks;
} Pending;

typedef struct {
    OpKind kind;
    Heading heading;
    Edge next, other;
    int value, count;
    int frame;       /* the innermost inlined call round it */
    const int *site; /* the emitter fills it in after the graph is built */
    const Place *place;
    Pending pending; /* on arrival */
} Op;

typedef struct {
    const Node *call;
    int depth, outer;
} Frame;

typedef struct {
    Arena *arena;
    ARRAY(Op) ops;
    Edge entries[HEADING_COUNT]; /* until the headings are known, only the first */
    ARRAY(Frame) frames;
    ARRAY(int) layout; /* the ops in use, in the order of the C */
    int counters;
    int room; /* for calls, checked once on entry */
} Graph;

static inline bool op_is_branch(const Op *op)
{
    return op->kind == OP_IF_FACING || (op->kind >= OP_IF_OPEN && op->kind <= OP_IF_CALLER);
}

static inline Cost cost_sum(Cost one, Cost other)
{
    return (Cost){one.steps + other.steps, one.actions + other.actions};
}

/* The edge that has the effect of both. */
static inline Edge edge_then(Edge first, Edge second)
{
    return (Edge){second.to, cost_sum(first.cost, second.cost)};
}

#endif
