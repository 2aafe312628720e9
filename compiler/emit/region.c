/* The C of an optimised region: labels and jumps, with the source beside each test. */
#include "compiler/emit/emitter.h"
#include "compiler/optimise/passes.h"

/* libtcc turns `if (…) goto` into a jump over a jump. So the likely way goes inside the braces, as deep as this, and
 * the other way follows once it has ended. People are shown the flat form. */
enum { DEEPEST_NESTING = 100 };

/* The other way of an open brace: an edge, or the slow path of a poll. */
typedef struct {
    const Op *op;
    Edge edge;
} Otherwise;

typedef struct {
    Emitter *emitter;
    Writer *out;
    const Graph *graph;
    bool *labelled;
    ARRAY(const Op *) stops;
    bool ends;
    Otherwise open[DEEPEST_NESTING];
    int depth;
} Region;

static const char *const ahead_names[] = {"KAREL_EAST", "KAREL_NORTH", "KAREL_WEST", "KAREL_SOUTH"};

static int offset_of(Point move)
{
    return move.x * KAREL_EAST + move.y * KAREL_NORTH;
}

static const char *cost_code(const Region *region, Cost cost)
{
    if (region->out->bare)
        return arena_printf(region->out->arena, "%lld", KAREL_COST(cost.steps, cost.actions));
    return arena_printf(region->out->arena, "KAREL_COST(%d, %d)", cost.steps, cost.actions);
}

static Place echo(const Op *op)
{
    return op->place ? (Place){.span = op->place->span} : (Place){0};
}

static int add_stop(Region *region, const Op *op)
{
    ARRAY_PUSH(region->out->arena, region->stops, op);
    return region->stops.count - 1;
}

static const char *condition_code(const Region *region, const Op *op, bool yes)
{
    Arena *arena = region->out->arena;
    int here = offset_of(op->pending.move);
    int ahead = offset_of(point_ahead(op->pending.move, op->heading));
    const char *is = yes ? "==" : "!=";
    const char *is_not = yes ? "!=" : "==";
    switch (op->kind) {
    case OP_IF_OPEN: return arena_printf(arena, "at[%d] %s KAREL_WALL", ahead, is_not);
    case OP_IF_MARK: return arena_printf(arena, "at[%d] %s %d", here, is_not, -op->pending.marks);
    case OP_IF_SPACE: return arena_printf(arena, "at[%d] + %d %s capacity", here, op->pending.marks, is_not);
    case OP_IF_HOME: return arena_printf(arena, "at + %d %s karel_now.home", here, is);
    case OP_IF_LIT: return arena_printf(arena, "at[%d] %s KAREL_LIGHT_ON", ahead, is);
    case OP_IF_UNLIT: return arena_printf(arena, "at[%d] %s KAREL_LIGHT_OFF", ahead, is);
    case OP_IF_ROOM: return arena_printf(arena, "call + %d %s call_limit", op->value - 1, yes ? "<" : ">=");
    case OP_IF_AGAIN: return arena_printf(arena, "--left_%d %s 0", op->value, is_not);
    default: return arena_printf(arena, "call[-1] %s %d", yes ? "<" : ">=", op->value);
    }
}

/* Brings the variables to what the op expects, and goes there unless it is the one written next. */
static void emit_arrival(Region *region, Pending have, int to, int written_next)
{
    Writer *out = region->out;
    const Op *target = &region->graph->ops.items[to];
    const Pending *want = &target->pending;
    Cost cost = {have.cost.steps - want->cost.steps, have.cost.actions - want->cost.actions};
    if (have.marks != want->marks)
        writer_line(out, "at[%d] += %d;", offset_of(have.move), have.marks - want->marks);
    if (!point_equal(have.move, want->move))
        writer_line(out, "at += %d;", offset_of(have.move) - offset_of(want->move));
    if (cost.steps || cost.actions)
        writer_line(out, "fuel -= %s;", cost_code(region, cost));
    if (to != written_next) {
        writer_line(out, "goto op_%d;", to);
        region->labelled[to] = true;
    }
}

static void emit_jump_if(Region *region, Place source, const char *condition, Pending have, int to)
{
    writer_row(region->out, source, "if (%s) {", condition);
    region->out->indent++;
    emit_arrival(region, have, to, NO_OP);
    region->out->indent--;
    writer_line(region->out, "}");
}

static void emit_call_or_resume(const Region *region, const Op *op)
{
    Writer *out = region->out;
    int slots = region->graph->frames.items[op->frame].depth + 1;
    if (op->kind == OP_CALL)
        writer_row(out, echo(op), "call += %d, call[-1] = %d;", slots, op->frame);
    else
        writer_row(out, echo(op), "call -= %d;", slots);
    if (op->count > 0 && op->kind == OP_RESUME)
        writer_line(out, "saved -= %d;", op->count);
    for (int i = 0; i < op->count; i++)
        if (op->kind == OP_CALL)
            writer_line(out, "saved[%d] = left_%d;", i, op->value + i);
        else
            writer_line(out, "left_%d = saved[%d];", op->value + i, i);
    if (op->count > 0 && op->kind == OP_CALL)
        writer_line(out, "saved += %d;", op->count);
}

static void emit_effect(Region *region, const Op *op)
{
    Writer *out = region->out;
    int here = offset_of(op->pending.move);
    switch (op->kind) {
    case OP_COUNT_FROM: writer_row(out, echo(op), "left_%d = %d;", op->value, op->count); break;
    case OP_SWITCH: writer_row(out, echo(op), "KAREL_REGION_SWITCH(%d, %d);", here, add_stop(region, op)); break;
    case OP_WALK:
        writer_row(out, echo(op), "KAREL_REGION_WALK(%d, %d, %s);", here, op->heading, ahead_names[op->heading]);
        break;
    case OP_POLL: writer_line(out, "if (KAREL_RARELY(fuel < 0)) KAREL_REGION_POLL(%d);", add_stop(region, op)); break;
    case OP_CALL:
    case OP_RESUME: emit_call_or_resume(region, op); break;
    case OP_EXIT: writer_line(out, "KAREL_REGION_RETURN(%d);", op->heading); break;
    case OP_END:
        writer_row(out, echo(op), "stop = %d;", add_stop(region, op));
        writer_line(out, "goto end;");
        region->ends = true;
        break;
    default: break;
    }
}

/* Closes braces until one has the op that is written next as its other way. */
static void close_braces(Region *region, int written_next)
{
    while (region->depth > 0) {
        const Otherwise *way = &region->open[--region->depth];
        writer_line(region->out, "}");
        if (way->op->kind == OP_POLL)
            writer_line(region->out, "KAREL_REGION_POLL(%d);", add_stop(region, way->op));
        emit_arrival(region, pending_after(way->op, way->edge), way->edge.to, written_next);
        if (way->edge.to == written_next)
            return;
    }
}

static void emit_op(Region *region, int index, int written_next)
{
    const Op *op = &region->graph->ops.items[index];
    if (region->labelled[index]) {
        region->out->indent--;
        writer_line(region->out, "op_%d:;", index);
        region->out->indent++;
    }
    bool stays_on_yes = op->other.to != written_next || !op_is_branch(op);
    Edge on = stays_on_yes ? op->next : op->other;
    Edge away = stays_on_yes && op_is_branch(op) ? op->other : op->next;
    if ((op_is_branch(op) || op->kind == OP_POLL) && region->emitter->options.target == C_FOR_LIBTCC &&
        region->depth < DEEPEST_NESTING) {
        writer_line(region->out, "if (%s) {",
                    op->kind == OP_POLL ? "fuel >= 0" : condition_code(region, op, stays_on_yes));
        region->open[region->depth++] = (Otherwise){op, away};
    } else if (op_is_branch(op)) {
        emit_jump_if(region, echo(op), condition_code(region, op, !stays_on_yes), pending_after(op, away), away.to);
    } else {
        emit_effect(region, op);
    }
    if (on.to != NO_OP)
        emit_arrival(region, pending_after(op, on), on.to, written_next);
    if (on.to == NO_OP || on.to != written_next)
        close_braces(region, written_next);
}

static void emit_ops(Region *region)
{
    const Graph *graph = region->graph;
    for (int i = 1; i < HEADING_COUNT; i++)
        emit_jump_if(region, (Place){0}, arena_printf(region->out->arena, "karel_now.way->ahead == %s", ahead_names[i]),
                     (Pending){.cost = graph->entries[i].cost}, graph->entries[i].to);
    emit_arrival(region, (Pending){.cost = graph->entries[0].cost}, graph->entries[0].to, graph->layout.items[0]);
    for (int i = 0; i < graph->layout.count; i++)
        emit_op(region, graph->layout.items[i], i + 1 < graph->layout.count ? graph->layout.items[i + 1] : NO_OP);
}

/* Writes the ops once in vain, to see which are jumped to. */
static void find_labels(Region region)
{
    Writer scratch = {.arena = arena_new(), .bare = true};
    writer_open(&scratch);
    region.out = &scratch;
    emit_ops(&region);
    writer_close(&scratch);
    arena_free(scratch.arena);
}

/* A file to study stands alone, so its sites are its own lines. */
static int site_code(const Region *region, const int *site)
{
    const Emitter *emitter = region->emitter;
    if (!site || emitter->options.target != C_TO_STUDY)
        return site ? *site : 0;
    const Site *found = &emitter->emitted.sites.items[*site];
    return emitter->options.line_directives ? found->line : found->c_line;
}

static void emit_tables(const Region *region, int number)
{
    Writer *out = region->out;
    bool walks = false;
    ARRAY_EACH (const int, index, region->graph->layout)
        walks |= region->graph->ops.items[*index].kind == OP_WALK;
    writer_line(out, "static const struct karel_stop karel_stops_%d[] = {", number);
    ARRAY_EACH (const Op *, each, region->stops) {
        const Op *op = *each;
        writer_line(out, "    {%d, %d, %d, %d, %d, %d, %d, %s},", op->value, site_code(region, op->site), op->count,
                    op->frame, op->heading, op->pending.marks, offset_of(op->pending.move),
                    cost_code(region, op->pending.cost));
    }
    writer_line(out, "    {0},");
    writer_line(out, "};");
    writer_line(out, "static const struct karel_frame karel_frames_%d[] = {", number);
    ARRAY_EACH (const Frame, frame, region->graph->frames)
        writer_line(out, "    {%d, %d, %d},", site_code(region, &frame->call->site), frame->depth, frame->outer);
    writer_line(out, "    {0},");
    writer_line(out, "};");
    writer_line(out, "static const struct karel_region karel_tables_%d = {karel_stops_%d, karel_frames_%d, %d, %d};",
                number, number, number, region->graph->room, walks);
    writer_end_paragraph(out);
}

void emit_region(Emitter *emitter, const Graph *graph, int number)
{
    Writer *out = &emitter->out;
    Region region = {emitter, out, graph, .labelled = ARENA_NEW(emitter->arena, bool, graph->ops.count)};
    find_labels(region);
    writer_line(out, "static const struct karel_region karel_tables_%d;", number);
    writer_line(out, "bool karel_region_%d(void)", number);
    writer_line(out, "{");
    out->indent++;
    writer_line(out, "KAREL_REGION_BEGIN(karel_tables_%d);", number);
    for (int i = 0; i < graph->counters; i++)
        writer_line(out, "register int left_%d = 0; (void)left_%d;", i, i);
    emit_ops(&region);
    out->indent--;
    if (region.ends) {
        writer_line(out, "end:");
        writer_line(out, "    karel_region_end(stop, at, fuel, call);");
    }
    writer_line(out, "}");
    emit_tables(&region, number);
}
