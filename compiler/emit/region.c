/* The C of a region: labels and jumps, with the source beside each test.
 *
 * The likely way out of each op is written straight after it. A compiler that does not optimise turns
 * `if (…) goto` into a jump over a jump, so in the nested form that way goes inside the braces, and the other follows
 * once it has ended. People and optimising compilers get the flat form, where the other way is a goto. */
#include "compiler/emit/emit.h"

enum { DEEPEST_NESTING = 100, LONGEST_CONDITION = 100 };

typedef struct {
    Writer *out;
    const Graph *graph;
    const Tree *tree;
    const Sites *sites;
    bool nested;
    int *ways_in; /* by op */
    int *poll_numbers;
    bool *placed;
    ARRAY(int) waiting; /* ops that have been jumped to, and are still to be written */
    ARRAY(struct karel_exit) exits;
} Region;

static const char *const ahead_names[] = {"KAREL_EAST", "KAREL_NORTH", "KAREL_WEST", "KAREL_SOUTH"};

typedef struct {
    char text[sizeof "KAREL_COST(-2147483648, -2147483648)"];
} CostCode;

static CostCode cost_code(const Region *region, Cost cost)
{
    CostCode code;
    if (region->out->bare)
        snprintf(code.text, sizeof code.text, "%lld", KAREL_COST(cost.steps, cost.actions));
    else
        snprintf(code.text, sizeof code.text, "KAREL_COST(%d, %d)", cost.steps, cost.actions);
    return code;
}

static Place echo(const Region *region, const Op *op)
{
    return (Place){.span = echo_of_site(region->out, region->tree, region->sites, op->site).span};
}

static int add_exit(Region *region, const Op *op, Pending pending)
{
    struct karel_exit exit = {op->site, op->scope, op->heading, board_offset(pending.move),
                              KAREL_COST(pending.cost.steps, pending.cost.actions)};
    ARRAY_PUSH(region->graph->arena, region->exits, exit);
    return region->exits.count - 1;
}

static void write_condition(const Graph *graph, const Op *op, bool yes, char *code)
{
    size_t size = LONGEST_CONDITION;
    int here = board_offset(op->pending.move);
    int ahead = board_offset(point_ahead(op->pending.move, op->heading));
    int marks = pending_marks(&op->pending, (Point){0, 0});
    const char *is = yes ? "==" : "!=";
    const char *is_not = yes ? "!=" : "==";
    switch (op->kind) {
    case OP_IF_OPEN: snprintf(code, size, "at[%d] %s KAREL_WALL", ahead, is_not); break;
    case OP_IF_LIT: snprintf(code, size, "at[%d] %s KAREL_LIGHT_ON", ahead, is); break;
    case OP_IF_UNLIT: snprintf(code, size, "at[%d] %s KAREL_LIGHT_OFF", ahead, is); break;
    case OP_IF_MARK:
    case OP_NEED_MARKS: snprintf(code, size, "at[%d] %s %d", here, yes ? ">=" : "<", op->count - marks); break;
    case OP_NEED_SPACE:
        snprintf(code, size, "at[%d] + %d %s capacity", here, marks + op->count - 1, yes ? "<" : ">=");
        break;
    case OP_IF_WALK_IS: snprintf(code, size, "at[%d] %s %d", here + KAREL_WALKS(op->heading), is, op->count); break;
    case OP_IF_HOME: snprintf(code, size, "at + %d %s home", here, is); break;
    case OP_IF_LIGHT: snprintf(code, size, "KAREL_IS_LIGHT(at[%d]) %s 0", here, is_not); break;
    case OP_IF_NOT_LAST: snprintf(code, size, "%s(unlit > 1 || at[%d] == KAREL_LIGHT_ON)", yes ? "" : "!", here); break;
    case OP_NEED_ROOM:
        snprintf(code, size, "call + %d %s call_limit", op->count + graph->room, yes ? "<=" : ">");
        break;
    case OP_IF_AGAIN: snprintf(code, size, "--left_%d %s 0", op->loop.counter, is_not); break;
    default: snprintf(code, size, "call[-1] %s ~%d", yes ? ">" : "<=", op->scope_bound); break;
    }
}

static void emit_call(const Region *region, const Op *op)
{
    const Scope *scope = &region->graph->scopes.items[op->scope];
    for (const Counter *live = op->live; live; live = live->outer)
        writer_line(region->out, "left[%d] = left_%d;", live->number, live->number);
    if (scope->loops)
        writer_line(region->out, "left += %d;", scope->loops);
    writer_row(region->out, echo(region, op), "(call += %d)[-1] = ~%d;", scope->calls, op->scope);
}

static void emit_resume(const Region *region, const Op *op)
{
    const Scope *scope = &region->graph->scopes.items[op->scope];
    writer_row(region->out, echo(region, op), "call -= %d;", scope->calls);
    if (scope->loops)
        writer_line(region->out, "left -= %d;", scope->loops);
    for (const Counter *live = op->live; live; live = live->outer)
        writer_line(region->out, "left_%d = left[%d];", live->number, live->number);
}

static void emit_effect(const Region *region, const Op *op)
{
    Writer *out = region->out;
    int here = board_offset(op->pending.move);
    switch (op->kind) {
    case OP_COUNT_FROM: writer_line(out, "left_%d = %d;", op->loop.counter, op->loop.passes); break;
    case OP_SWITCH: writer_row(out, echo(region, op), "KAREL_REGION_SWITCH(at[%d]);", here); break;
    case OP_WALK:
        writer_row(out, echo(region, op), "KAREL_REGION_WALK(%d, %d, %s);", here, op->heading,
                   ahead_names[op->heading]);
        break;
    case OP_RECOUNT:
        writer_row(out, echo(region, op), "KAREL_REGION_RECOUNT(at[%d], recount_%d);", here, op->recount);
        break;
    case OP_CALL: emit_call(region, op); break;
    case OP_RESUME: emit_resume(region, op); break;
    default: break;
    }
}

static void emit_exit(const Region *region, const Op *op, int exit)
{
    writer_row(region->out, echo(region, op), "way_out = %d; goto out;", exit);
}

static void emit_catching_up(const Region *region, Pending have, Pending want)
{
    Cost cost = cost_difference(have.cost, want.cost);
    for (int i = 0; i < 2 * LATE_SQUARES; i++) {
        LateMarks late = i < LATE_SQUARES ? have.squares[i] : want.squares[i - LATE_SQUARES];
        Point square = {late.x, late.y};
        int had = pending_marks(&have, square);
        int change = had - pending_marks(&want, square);
        bool seen_before = i >= LATE_SQUARES && had;
        if (late.marks && change && !seen_before)
            writer_line(region->out, "at[%d] += %d;", board_offset(have.move) + board_offset(square), change);
    }
    if (!point_equal(have.move, want.move))
        writer_line(region->out, "at += %d;", board_offset(have.move) - board_offset(want.move));
    if (cost.steps || cost.actions)
        writer_line(region->out, "fuel -= %s;", cost_code(region, cost).text);
}

static void emit_way(Region *region, Pending have, int to, int depth);

static void emit_braces(Region *region, Pending have, int to, int depth)
{
    region->out->indent++;
    emit_way(region, have, to, depth);
    region->out->indent--;
    writer_line(region->out, "}");
}

/* Each way into a poll has its own copy of it, which counts and compares in one. Returns whether its way on is still
 * to be written. */
static bool emit_poll(Region *region, Pending have, int index, int depth)
{
    const Op *poll = &region->graph->ops.items[index];
    CostCode spent = cost_code(region, cost_difference(have.cost, poll->pending.cost));
    CostCode lag = cost_code(region, poll->pending.cost);
    have.cost = poll->pending.cost;
    emit_catching_up(region, have, poll->pending);
    if (!region->nested) {
        writer_line(region->out, "if (KAREL_RARELY((fuel -= %s) < %s)) { way_out = %d; goto out; }", spent.text,
                    lag.text, region->poll_numbers[index]);
        return true;
    }
    writer_line(region->out, "if ((fuel -= %s) >= %s) {", spent.text, lag.text);
    emit_braces(region, pending_after(poll, poll->next), poll->next.to, depth + 1);
    emit_exit(region, poll, region->poll_numbers[index]);
    return false;
}

/* Returns the edge that is still to be written. */
static Edge emit_branch(Region *region, const Op *op, int depth)
{
    bool yes_inside = op_mostly_says_no(op) != region->nested;
    Edge inside = yes_inside ? op->next : op->other;
    char condition[LONGEST_CONDITION];
    write_condition(region->graph, op, yes_inside, condition);
    bool rare = !region->nested && region->graph->ops.items[inside.to].kind == OP_HAND_OVER;
    writer_row(region->out, echo(region, op), rare ? "if (KAREL_RARELY(%s)) {" : "if (%s) {", condition);
    emit_braces(region, pending_after(op, inside), inside.to, region->nested ? depth + 1 : DEEPEST_NESTING);
    return yes_inside ? op->other : op->next;
}

static void emit_label(const Region *region, int op)
{
    region->out->indent--;
    writer_line(region->out, "op_%d:;", op);
    region->out->indent++;
}

static void emit_jump(Region *region, int to)
{
    if (!region->placed[to])
        ARRAY_PUSH(region->graph->arena, region->waiting, to);
    region->placed[to] = true;
    writer_line(region->out, "goto op_%d;", to);
}

static Edge emit_op(Region *region, const Op *op, int depth)
{
    if (op_is_branch(op))
        return emit_branch(region, op, depth);
    emit_effect(region, op);
    return op->next;
}

/* Goes to an op, and writes it and all that follows it here unless it has a place already. */
static void emit_way(Region *region, Pending have, int to, int depth)
{
    for (Edge edge;; have = pending_after(&region->graph->ops.items[to], edge), to = edge.to) {
        const Op *op = &region->graph->ops.items[to];
        edge = op->next;
        if (op->kind == OP_HAND_OVER) {
            emit_catching_up(region, have, (Pending){.cost = have.cost, .move = have.move});
            emit_exit(region, op, add_exit(region, op, have));
            return;
        }
        if (op->kind == OP_POLL) {
            if (!emit_poll(region, have, to, depth))
                return;
            continue;
        }
        emit_catching_up(region, have, op->pending);
        if (region->placed[to] || depth >= DEEPEST_NESTING) {
            emit_jump(region, to);
            return;
        }
        region->placed[to] = true;
        if (region->ways_in[to] > 1)
            emit_label(region, to);
        edge = emit_op(region, op, depth);
    }
}

static void emit_waiting(Region *region)
{
    while (region->waiting.count > 0) {
        int index = region->waiting.items[--region->waiting.count];
        const Op *op = &region->graph->ops.items[index];
        emit_label(region, index);
        Edge edge = emit_op(region, op, 0);
        emit_way(region, pending_after(op, edge), edge.to, 0);
    }
}

/* An op after a poll has one more way in, from the function's start. */
static void count_ways_in(Region *region)
{
    const Graph *graph = region->graph;
    ARRAY(int) open = {0};
    ARRAY_EACH (const int, poll, graph->polls) {
        region->ways_in[*poll] = 1;
        ARRAY_PUSH(graph->arena, open, *poll);
    }
    while (open.count > 0) {
        const Op *op = &graph->ops.items[open.items[--open.count]];
        for (int side = 0; side < 2; side++) {
            int to = side ? op->other.to : op->next.to;
            if (to != NO_OP && region->ways_in[to] == 0)
                ARRAY_PUSH(graph->arena, open, to);
            if (to != NO_OP)
                region->ways_in[to] += op->kind == OP_POLL ? 2 : 1;
        }
    }
}

/* The ops come first, so that each follows the one that leads to it rather than its way in. */
static void emit_ops(Region *region)
{
    const Graph *graph = region->graph;
    writer_line(region->out, "goto in;");
    ARRAY_EACH (const int, index, graph->polls) {
        int first = graph->ops.items[*index].next.to;
        if (region->placed[first])
            continue;
        region->placed[first] = true;
        ARRAY_PUSH(graph->arena, region->waiting, first);
        emit_waiting(region);
    }
    writer_line(region->out, "in:");
    writer_line(region->out, "switch (poll) {");
    for (int i = 0; i < graph->polls.count; i++) {
        const Op *poll = &graph->ops.items[graph->polls.items[i]];
        writer_line(region->out, "case %d:", i);
        emit_way(region, pending_after(poll, poll->next), poll->next.to, DEEPEST_NESTING);
    }
    writer_line(region->out, "}");
    writer_line(region->out, "out:");
}

static void emit_recounts(const Region *region)
{
    for (int i = 0; i < region->graph->recounts.count; i++) {
        const Recount *recount = &region->graph->recounts.items[i];
        writer_line(region->out, "static const long long recount_%d[][2] = {", i);
        for (int marks = 0; marks < recount->count; marks++)
            writer_line(region->out, "    {%s, %d},", cost_code(region, recount->costs[marks]).text,
                        recount->marks[marks]);
        writer_line(region->out, "};");
    }
}

EmittedRegion emit_region(Writer *out, const char *name, const Graph *graph, const Tree *tree, const Sites *sites,
                          bool nested)
{
    Arena *arena = graph->arena;
    int count = graph->ops.count;
    Region region = {out,
                     graph,
                     tree,
                     sites,
                     nested,
                     ARENA_NEW(arena, int, count),
                     ARENA_NEW(arena, int, count),
                     .placed = ARENA_NEW(arena, bool, count)};
    count_ways_in(&region);
    ARRAY_EACH (const int, poll, graph->polls)
        region.poll_numbers[*poll] = add_exit(&region, &graph->ops.items[*poll], graph->ops.items[*poll].pending);

    writer_line(out, "int karel_run_%s(int poll)", name);
    writer_line(out, "{");
    out->indent++;
    emit_recounts(&region);
    writer_line(out, "KAREL_REGION_BEGIN;");
    for (int i = 0; i < graph->counters; i++)
        writer_line(out, "register int left_%d = left[%d];", i, i);
    emit_ops(&region);
    for (int i = 0; i < graph->counters; i++)
        writer_line(out, "left[%d] = left_%d;", i, i);
    writer_line(out, "KAREL_REGION_END;");
    out->indent--;
    writer_line(out, "}");
    writer_end_paragraph(out);
    return (EmittedRegion){name,
                           {NULL, region.exits.items, graph->scopes.items, graph->polls.count, graph->steps,
                            graph->walks, graph->room, graph->calls},
                           region.exits.count,
                           graph->scopes.count};
}
