/* A region as a flow graph: what the optimiser's passes work on.
 *
 * Every cycle in it goes through a poll. So between two polls there is a longest path, which tells the runtime how far
 * the region can overrun its fuel, and keeps all that is pending small. */
#ifndef GRAPH_H
#define GRAPH_H

#include "compiler/sites/sites.h"

#include <stdint.h>
#include <stdio.h>

/* A row is: the kind, its name in a dump, and whether it is a branch, which goes to `next` on yes and `other` on no. */
#define EACH_OP(X)                                                                                    \
    /* These are gone once the headings are known. */                                                 \
    X(OP_JOIN, "join", false)                                                                         \
    X(OP_VISIT, "visit", false) /* a statement starts: the region may leave it to the stepped form */ \
    X(OP_TURN, "turn", false)                                                                         \
    X(OP_IF_FACING, "if facing", true)                                                                \
    /* These two are only noted, and done later. */                                                   \
    X(OP_MOVE, "move", false)                                                                         \
    X(OP_MARK, "mark", false)                                                                         \
    /* What is ahead. */                                                                              \
    X(OP_IF_OPEN, "if open", true)                                                                    \
    X(OP_IF_LIT, "if lit", true)                                                                      \
    X(OP_IF_UNLIT, "if unlit", true)                                                                  \
    X(OP_WALK, "walk", false)            /* up to the wall */                                         \
    X(OP_IF_WALK_IS, "if walk is", true) /* `count` squares long */                                   \
    /* What is under the robot. */                                                                    \
    X(OP_IF_MARK, "if mark", true)                                                                    \
    X(OP_NEED_MARKS, "need marks", true) /* these two guard a command, and hand over on no */         \
    X(OP_NEED_SPACE, "need space", true)                                                              \
    X(OP_RECOUNT, "recount", false) /* changes the marks, and spends, by a table */                   \
    X(OP_IF_HOME, "if home", true)                                                                    \
    X(OP_IF_LIGHT, "if light", true)                                                                  \
    X(OP_IF_NOT_LAST, "if not last", true) /* switching that light leaves one unlit */                \
    X(OP_SWITCH, "switch", false)                                                                     \
    /* Loops and calls. */                                                                            \
    X(OP_COUNT_FROM, "count from", false)                                                             \
    X(OP_IF_AGAIN, "if again", true)   /* counts down */                                              \
    X(OP_NEED_ROOM, "need room", true) /* for `count` more calls, and then for any scope */           \
    X(OP_CALL, "call", false)          /* opens its scope for real, and saves the counters */         \
    X(OP_IF_CALLER, "if caller", true)                                                                \
    X(OP_RESUME, "resume", false) /* undoes its OP_CALL */                                            \
    X(OP_NOTHING, "nothing", false)                                                                   \
    /* The ways out. */                                                                               \
    X(OP_POLL, "poll", false) /* goes on while there is fuel */                                       \
    X(OP_HAND_OVER, "hand over", false)

#define OP_CONSTANT(kind, name, is_branch) kind,
typedef enum { EACH_OP(OP_CONSTANT) } OpKind;

enum { NO_OP = -1, NO_SCOPE = -1 };

typedef struct {
    int steps, actions;
} Cost;

typedef struct {
    int to;
    Cost cost;
} Edge;

/* Eight rows of eight squares, with the robot in the fourth of each. */
typedef uint64_t Squares;
enum { SQUARES_SIDE = 8, ROBOTS_SQUARE = 3 * SQUARES_SIDE + 3 };

bool squares_hold(Squares squares, Point from_robot);

/* Marks that are still to be added to a square, counted from the robot. */
typedef struct {
    short x, y, marks;
} LateMarks;

enum { LATE_SQUARES = 3 };

/* What has happened, but is not yet in the region's variables. */
typedef struct {
    Cost cost;
    Point move;
    LateMarks squares[LATE_SQUARES]; /* those with no marks are unused */
} Pending;

/* The counters that are in variables round an op, innermost first. Those of unrolled loops are not. */
typedef struct Counter {
    int number;
    const struct Counter *outer;
} Counter;

typedef struct {
    OpKind kind;
    Heading heading;
    Edge next, other;
    int site, scope;
    float no_share; /* how often a branch takes `other` */
    union {
        int unpolled;        /* OP_JOIN: the most steps since a poll, on any way here */
        int left_turns;      /* OP_TURN */
        Heading facing;      /* OP_IF_FACING */
        int change;          /* OP_MARK: +1 or -1 */
        int recount;         /* OP_RECOUNT: which of the graph's */
        const Counter *live; /* OP_CALL and OP_RESUME */
        int scope_bound;     /* OP_IF_CALLER: yes if the call's scope is below this, or the stepped form made it */
        int count;           /* OP_IF_MARK, OP_NEED_MARKS and OP_NEED_SPACE: of marks; OP_NEED_ROOM: of calls */
        struct {
            float times;
            bool starts_graph; /* it is wanted even if no op leads to it */
        } poll;
        struct {
            int counter, passes;
        } loop; /* OP_COUNT_FROM and OP_IF_AGAIN */
    };
    Squares open;    /* known to be no walls, on every way here */
    Pending pending; /* on arrival */
} Op;

typedef struct karel_scope Scope;

/* By the marks that a square holds, which are fewer than `count`. */
typedef struct {
    int count;
    int marks[MOST_CAPACITY + 1];
    Cost costs[MOST_CAPACITY + 1];
} Recount;

typedef struct {
    Arena *arena;
    ARRAY(Op) ops;
    ARRAY(Scope) scopes;
    ARRAY(Recount) recounts;
    ARRAY(int) polls; /* once the headings are known */
    int counters;
    bool calls;       /* some call is not inlined */
    int room;         /* the most calls that a scope opens */
    int steps, walks; /* the most between two polls */
} Graph;

bool op_is_branch(const Op *op);

static inline bool op_mostly_says_no(const Op *op)
{
    return op->no_share > 0.5F;
}

static inline Cost cost_sum(Cost one, Cost other)
{
    return (Cost){one.steps + other.steps, one.actions + other.actions};
}

static inline Cost cost_difference(Cost one, Cost other)
{
    return (Cost){one.steps - other.steps, one.actions - other.actions};
}

/* The edge that has the effect of both. */
static inline Edge edge_then(Edge first, Edge second)
{
    return (Edge){second.to, cost_sum(first.cost, second.cost)};
}

static inline int board_offset(Point move)
{
    return move.x * KAREL_EAST + move.y * KAREL_NORTH;
}

/* The marks pending for the square that is so far from the robot. */
int pending_marks(const Pending *pending, Point from_robot);

/* What is pending at the far end of an edge. */
Pending pending_after(const Op *op, Edge edge);

/* Notes the most steps between two polls, and asserts all that the later passes and the runtime rely on. */
void measure_and_verify(Graph *graph);

/* The hot code as a table, with no branches: see lookup.c. */

enum { MOST_ROWS = 1 << 16, MOST_RULE_STEPS = 255, MOST_RULE_MOVE = 2, NO_COUNTER = -1 };

/* For each number of marks, and last for a wall. */
enum { RULES_A_ROW = MOST_CAPACITY + 2 };

static inline int square_of_rule(int place)
{
    return place <= MOST_CAPACITY ? place : KAREL_WALL;
}

typedef struct {
    int site, scope;
    Heading heading;
    bool looks_ahead; /* or at the robot's own square */
} LookupRow;

/* One of no steps hands the run over. So does one that the world is too small for, or that would end its loop. */
typedef struct {
    Cost cost;
    int square;   /* what it leaves there */
    int capacity; /* that it needs */
    int counter;  /* of the loop whose pass it ends */
    int row;
    Point move; /* to the square which that row looks at */
} Rule;

typedef struct {
    const Graph *graph;
    ARRAY(LookupRow) rows;
    ARRAY(Rule) rules;
} Lookup;

void verify_lookup(const Lookup *lookup);

#endif
