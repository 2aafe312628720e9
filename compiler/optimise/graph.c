#include "compiler/optimise/graph.h"

#include <assert.h>
#include <stdlib.h>

#define OP_ROW(kind, name, is_branch) [kind] = {name, is_branch},

static const struct {
    const char *name;
    bool is_branch;
} kinds[] = {EACH_OP(OP_ROW)};

bool op_is_branch(const Op *op)
{
    return kinds[op->kind].is_branch;
}

bool squares_hold(Squares squares, Point from_robot)
{
    Point at = {ROBOTS_SQUARE % SQUARES_SIDE + from_robot.x, ROBOTS_SQUARE / SQUARES_SIDE + from_robot.y};
    bool inside = at.x >= 0 && at.x < SQUARES_SIDE && at.y >= 0 && at.y < SQUARES_SIDE;
    return inside && (squares >> (at.y * SQUARES_SIDE + at.x) & 1);
}

int pending_marks(const Pending *pending, Point from_robot)
{
    for (const LateMarks *each = pending->squares; each < pending->squares + LATE_SQUARES; each++)
        if (each->marks && each->x == from_robot.x && each->y == from_robot.y)
            return each->marks;
    return 0;
}

static void add_mark(Pending *pending, int change)
{
    LateMarks *place = NULL;
    for (LateMarks *each = pending->squares; each < pending->squares + LATE_SQUARES; each++) {
        bool is_here = each->marks && each->x == 0 && each->y == 0;
        bool is_first_free = !each->marks && !place;
        if (is_here || is_first_free)
            place = each;
    }
    assert(place && "defer_updates leaves a square free for a change of marks");
    *place = (LateMarks){0, 0, (short)(place->marks + change)};
}

static void add_move(Pending *pending, Heading heading)
{
    Point step = point_ahead((Point){0, 0}, heading);
    pending->move = point_ahead(pending->move, heading);
    for (LateMarks *each = pending->squares; each < pending->squares + LATE_SQUARES; each++)
        *each = (LateMarks){(short)(each->x - step.x), (short)(each->y - step.y), each->marks};
}

Pending pending_after(const Op *op, Edge edge)
{
    Pending pending = op->pending;
    pending.cost = cost_sum(pending.cost, edge.cost);
    if (op->kind == OP_MARK)
        add_mark(&pending, op->change);
    if (op->kind == OP_MOVE)
        add_move(&pending, op->heading);
    return pending;
}

static void dump_edge(const char *label, Edge edge, FILE *out)
{
    if (edge.to != NO_OP)
        fprintf(out, "  %s %d (%d, %d)", label, edge.to, edge.cost.steps, edge.cost.actions);
}

/* One op a line. It is for reading in a debugger or a failed test. */
static void graph_dump(const Graph *graph, FILE *out)
{
    ARRAY_EACH (const Op, op, graph->ops) {
        const Pending *pending = &op->pending;
        fprintf(out, "%4d %c %-11s site %d scope %d  pending (%d, %d) move %d,%d marks %d",
                (int)(op - graph->ops.items), heading_arrows[op->heading], kinds[op->kind].name, op->site, op->scope,
                pending->cost.steps, pending->cost.actions, pending->move.x, pending->move.y,
                pending_marks(pending, (Point){0, 0}));
        dump_edge(op_is_branch(op) ? "yes" : "to", op->next, out);
        dump_edge("no", op->other, out);
        fputc('\n', out);
    }
}

/* The longest way from an op to a poll or a hand-over. */
typedef struct {
    int steps, walks;
    bool open, known;
} Reach;

#define CHECK(graph, promise) check(graph, promise, #promise)

static void check(const Graph *graph, bool kept, const char *promise)
{
    if (kept)
        return;
    graph_dump(graph, stderr);
    fprintf(stderr, "karelc: the optimiser broke its promise that %s\n", promise);
    abort();
}

static void verify_op(const Graph *graph, const Op *op)
{
    const Pending *pending = &op->pending;
    CHECK(graph, op->kind != OP_JOIN && op->kind != OP_VISIT && op->kind != OP_TURN && op->kind != OP_IF_FACING);
    CHECK(graph, (op->next.to == NO_OP) == (op->kind == OP_HAND_OVER) && (op->other.to != NO_OP) == op_is_branch(op));
    CHECK(graph, op->next.to < graph->ops.count && op->other.to < graph->ops.count);
    CHECK(graph, op->scope >= NO_SCOPE && op->scope < graph->scopes.count);
    for (const LateMarks *each = pending->squares; each < pending->squares + LATE_SQUARES; each++) {
        CHECK(graph, abs(each->marks) <= MOST_CAPACITY);
        CHECK(graph, each->marks == 0 || squares_hold(op->open, (Point){each->x, each->y}));
        CHECK(graph, each->marks == 0 || (op->kind != OP_POLL && op->kind != OP_WALK && op->kind != OP_RECOUNT));
    }
    CHECK(graph, abs(pending->move.x) + abs(pending->move.y) <= MOST_UNPOLLED_STEPS);
    CHECK(graph, abs(pending->cost.steps) <= MOST_UNPOLLED_STEPS && abs(pending->cost.actions) <= MOST_UNPOLLED_STEPS);
    if (op->kind == OP_COUNT_FROM || op->kind == OP_IF_AGAIN)
        CHECK(graph, op->loop.counter >= 0 && op->loop.counter < graph->counters);
    if (op->kind == OP_IF_WALK_IS)
        CHECK(graph, op->count >= 0 && op->count < KAREL_LONGEST_WALK);
}

/* Returns the most steps that the op makes itself. */
static int verify_recount(const Graph *graph, const Op *op)
{
    CHECK(graph, op->recount >= 0 && op->recount < graph->recounts.count);
    const Recount *recount = &graph->recounts.items[op->recount];
    int steps = 0;
    for (int i = 0; i < recount->count; i++) {
        CHECK(graph, recount->marks[i] >= 0 && recount->marks[i] <= MOST_CAPACITY);
        CHECK(graph, recount->costs[i].actions >= 0 && recount->costs[i].actions <= recount->costs[i].steps);
        steps = MAX(steps, recount->costs[i].steps);
    }
    return steps;
}

static Reach reach_from(const Graph *graph, int index, Reach *reaches);

static Reach reach_along(const Graph *graph, Edge edge, Reach *reaches)
{
    bool ends = edge.to == NO_OP || graph->ops.items[edge.to].kind == OP_POLL;
    Reach reach = ends ? (Reach){0} : reach_from(graph, edge.to, reaches);
    CHECK(graph, edge.cost.actions >= 0 && edge.cost.actions <= edge.cost.steps);
    reach.steps += edge.cost.steps;
    return reach;
}

static Reach reach_from(const Graph *graph, int index, Reach *reaches)
{
    if (reaches[index].known)
        return reaches[index];
    const Op *op = &graph->ops.items[index];
    bool every_cycle_polls = !reaches[index].open;
    CHECK(graph, every_cycle_polls);
    verify_op(graph, op);
    reaches[index].open = true;
    Reach yes = reach_along(graph, op->next, reaches);
    Reach no = reach_along(graph, op->other, reaches);
    if (op->kind == OP_RECOUNT)
        yes.steps += verify_recount(graph, op);
    reaches[index] = (Reach){MAX(yes.steps, no.steps), MAX(yes.walks, no.walks) + (op->kind == OP_WALK), .known = true};
    return reaches[index];
}

void measure_and_verify(Graph *graph)
{
    Reach *reaches = ARENA_NEW(graph->arena, Reach, graph->ops.count);
    graph->steps = graph->walks = 0;
    ARRAY_EACH (const int, poll, graph->polls) {
        Reach reach = reach_from(graph, *poll, reaches);
        graph->steps = MAX(graph->steps, reach.steps);
        graph->walks = MAX(graph->walks, reach.walks);
    }
    ARRAY_EACH (const Scope, scope, graph->scopes)
        CHECK(graph, scope->calls <= graph->room);
    CHECK(graph, graph->steps + graph->walks * 2 * MOST_WORLD_SIDE <= MOST_UNPOLLED_STEPS);
    CHECK(graph, graph->counters <= MOST_REGION_COUNTERS);
}

static void verify_rule(const Lookup *lookup, const Rule *rule, bool is_for_wall)
{
    const Graph *graph = lookup->graph;
    CHECK(graph, rule->cost.actions >= 0 && rule->cost.actions <= rule->cost.steps);
    CHECK(graph, rule->cost.steps <= MOST_RULE_STEPS);
    CHECK(graph, is_for_wall ? rule->square == KAREL_WALL : rule->square >= 0 && rule->square <= MOST_CAPACITY);
    CHECK(graph, rule->capacity >= 0 && rule->capacity <= MOST_CAPACITY);
    CHECK(graph, rule->counter >= NO_COUNTER && rule->counter < graph->counters);
    CHECK(graph, rule->row >= 0 && rule->row < lookup->rows.count);
    CHECK(graph, abs(rule->move.x) + abs(rule->move.y) <= MOST_RULE_MOVE);
}

void verify_lookup(const Lookup *lookup)
{
    const Graph *graph = lookup->graph;
    CHECK(graph, lookup->rows.count <= MOST_ROWS && lookup->rules.count == lookup->rows.count * RULES_A_ROW);
    CHECK(graph, graph->counters <= MOST_REGION_COUNTERS);
    for (int i = 0; i < lookup->rules.count; i++)
        if (lookup->rules.items[i].cost.steps != 0)
            verify_rule(lookup, &lookup->rules.items[i], square_of_rule(i % RULES_A_ROW) == KAREL_WALL);
}
