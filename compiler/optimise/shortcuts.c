/* Two passes that put a quicker way in front of an op, where the profile shows that it will mostly be taken. The op
 * stays behind it, for the other times. */
#include "compiler/optimise/optimise.h"

#include <math.h>

static Edge add_op(Graph *graph, Op op)
{
    ARRAY_PUSH(graph->arena, graph->ops, op);
    return (Edge){.to = graph->ops.count - 1};
}

/* An op of the same place and heading as another. */
static Op op_beside(const Op *op, OpKind kind, Edge next)
{
    return (Op){kind, op->heading, next, .other.to = NO_OP, .site = op->site, .scope = op->scope};
}

/* Where a walk ends is read from memory, and all that follows waits for it. If it has always been equally long, it
 * becomes a test of that length, which the processor guesses, and moves, which stay pending. */

enum { LONGEST_EXPECTED_WALK = 32 };
static const double LENGTH_TOLERANCE = 0.02;

static void expect_walk(Graph *graph, const Profile *profile, int index)
{
    Op walk = graph->ops.items[index];
    const Visits *visits = &profile->visits[walk.site];
    double mean = profile_walk(visits[1].facing[walk.heading], visits[2].facing[walk.heading]);
    bool was_seen = visits[1].facing[walk.heading] > 1;
    if (!was_seen || mean > LONGEST_EXPECTED_WALK || fabs(mean - round(mean)) > LENGTH_TOLERANCE)
        return;
    int length = (int)round(mean);
    Edge expected = walk.next;
    for (int i = 0; i < length; i++)
        expected = edge_then((Edge){.cost = {2, 1}}, add_op(graph, op_beside(&walk, OP_MOVE, expected)));
    Op test = op_beside(&walk, OP_IF_WALK_IS, expected);
    test.count = length;
    test.other = add_op(graph, walk);
    graph->ops.items[index] = test;
}

void expect_walks(Graph *graph, const Profile *profile)
{
    for (int i = 0, count = graph->ops.count; i < count; i++)
        if (graph->ops.items[i].kind == OP_WALK)
            expect_walk(graph, profile, i);
}

/* Karel tells how many marks there are by picking them up, with a test after each. Where those have no pattern, and
 * the ways for the fewest marks all meet again, a small table gives the new marks and the cost with no branch:
 *
 *     KDYZ JE ZNACKA, ZVEDNI, KONEC JINAK, POLOZ, KONEC         at[0] = {1, 0, 1, 2, …}[at[0]]
 */

/* Of a test's answers. */
static const double MANY_SURPRISES = 0.1;

typedef struct {
    Edge edge;
    int marks, most_marks;
    double share;
} Way;

/* Follows the ops that concern only the robot's square. */
static Way way_for(const Op *ops, int first, int marks)
{
    for (Way way = {{.to = first}, marks, marks, 1};;) {
        const Op *op = &ops[way.edge.to];
        bool yes = true;
        if (op->kind == OP_IF_MARK || op->kind == OP_NEED_MARKS)
            yes = way.marks >= op->count;
        else if (op->kind == OP_NEED_SPACE)
            yes = way.marks < MOST_CAPACITY;
        else if (op->kind == OP_MARK)
            way.marks += op->change;
        else
            return way;
        way.most_marks = MAX(way.most_marks, way.marks);
        way.share *= yes ? 1 - op->no_share : op->no_share;
        way.edge = edge_then(way.edge, yes ? op->next : op->other);
    }
}

/* The copies of one test mostly come close together, and can share a table. */
enum { RECOUNTS_COMPARED = 64 };

static int add_recount(Graph *graph, const Recount *recount)
{
    for (int i = MAX(0, graph->recounts.count - RECOUNTS_COMPARED); i < graph->recounts.count; i++)
        if (memcmp(&graph->recounts.items[i], recount, sizeof *recount) == 0)
            return i;
    ARRAY_PUSH(graph->arena, graph->recounts, *recount);
    return graph->recounts.count - 1;
}

static void recount_at(Graph *graph, const Op *originals, int index)
{
    Recount recount = {0};
    int end = way_for(originals, index, 0).edge.to;
    int growth = 0;
    double share = 0;
    double last_share = 0;
    for (int marks = 0; marks <= MOST_CAPACITY; marks++) {
        Way way = way_for(originals, index, marks);
        if (way.edge.to != end)
            break;
        recount.marks[marks] = way.marks;
        recount.costs[marks] = way.edge.cost;
        recount.count++;
        growth = MAX(growth, way.most_marks - marks);
        share += way.share == last_share ? 0 : way.share; /* Many numbers of marks may go one way. */
        last_share = way.share;
    }
    if (recount.count < 2 || originals[end].kind == OP_HAND_OVER)
        return;
    const Op *test = &originals[index];
    Edge as_before = add_op(graph, *test);
    Op first = op_beside(test, OP_RECOUNT, (Edge){.to = end});
    first.recount = add_recount(graph, &recount);
    if (growth > 0) {
        first = op_beside(test, OP_NEED_SPACE, add_op(graph, first));
        first.other = as_before;
        first.count = growth;
    }
    if (recount.count <= MOST_CAPACITY) {
        Edge few = add_op(graph, first);
        first = op_beside(test, OP_IF_MARK, as_before);
        first.other = few;
        first.count = recount.count;
        first.no_share = (float)MIN(share, 1);
    }
    graph->ops.items[index] = first;
}

/* A table starts only at the first test of a row, since it takes in the others. */
void recount_marks(Graph *graph, const Profile *profile)
{
    int count = graph->ops.count;
    const Op *originals = (const Op *)arena_copy(graph->arena, graph->ops.items, sizeof(Op) * (size_t)count);
    bool *is_first = ARENA_NEW(graph->arena, bool, count);
    for (const Op *op = originals; op < originals + count; op++) {
        if (op->kind == OP_IF_MARK || op->kind == OP_MARK || op->kind == OP_HAND_OVER)
            continue;
        is_first[op->next.to] = true;
        if (op_is_branch(op))
            is_first[op->other.to] = true;
    }
    for (int i = 0; i < count; i++) {
        int site = originals[i].site;
        if (originals[i].kind == OP_IF_MARK && is_first[i] &&
            profile->visits[site].surprises > MANY_SURPRISES * profile_times(profile, site))
            recount_at(graph, originals, i);
    }
}
