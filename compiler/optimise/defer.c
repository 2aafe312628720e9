/* Puts off counting, moving and changing marks. The first path laid to an op decides what is pending there, and pays
 * nothing. Any other path makes up the difference as it arrives, so a loop updates each variable once a pass. */
#include "compiler/optimise/passes.h"

enum { LOOK_AHEAD = 12 };

Pending pending_after(const Op *op, Edge edge)
{
    Pending pending = op->pending;
    pending.cost = cost_sum(pending.cost, edge.cost);
    if (op->kind == OP_MARK)
        pending.marks += op->value;
    if (op->kind == OP_MOVE)
        pending.move = point_ahead(pending.move, op->heading);
    return pending;
}

/* Pending marks are for the square under the robot, so they are written before it leaves. They are kept only while
 * another change to that square is coming. */
static bool marks_change_soon(const Graph *graph, const Op *op)
{
    for (int i = 0; i < LOOK_AHEAD && op->kind != OP_MOVE && op->kind != OP_WALK && op->next.to != NO_OP; i++) {
        if (op->kind == OP_MARK)
            return true;
        op = &graph->ops.items[op->next.to];
    }
    return op->kind == OP_END;
}

typedef struct {
    int to;
    Pending pending;
} Path;

void defer_updates(Graph *graph)
{
    bool *laid = ARENA_NEW(graph->arena, bool, graph->ops.count);
    ARRAY(Path) paths = {0};
    for (int i = HEADING_COUNT - 1; i >= 0; i--)
        ARRAY_PUSH(graph->arena, paths, (Path){graph->entries[i].to, {.cost = graph->entries[i].cost}});
    while (paths.count > 0) {
        Path path = paths.items[--paths.count];
        if (path.to == NO_OP || laid[path.to])
            continue;
        laid[path.to] = true;
        ARRAY_PUSH(graph->arena, graph->layout, path.to);
        Op *op = &graph->ops.items[path.to];
        op->pending = op->kind == OP_EXIT ? (Pending){0} : path.pending;
        if (!marks_change_soon(graph, op))
            op->pending.marks = 0;
        ARRAY_PUSH(graph->arena, paths, (Path){op->other.to, pending_after(op, op->other)});
        ARRAY_PUSH(graph->arena, paths, (Path){op->next.to, pending_after(op, op->next)});
    }
}
