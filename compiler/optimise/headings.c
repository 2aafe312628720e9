/* Copies each op once for every heading in which the robot can reach it. The heading is then a matter of where the
 * program is: a turn is a jump to another copy and costs nothing, and the square ahead is a constant distance away. */
#include "compiler/optimise/passes.h"

typedef struct {
    Graph *graph;
    const Op *originals;
    int (*copies)[HEADING_COUNT]; /* 1 + the copy of an original, or 0 */
} Splitter;

static Edge follow(Splitter *splitter, Edge edge, Heading heading)
{
    if (edge.to == NO_OP)
        return edge;
    const Op *op = &splitter->originals[edge.to];
    for (; op->kind <= OP_IF_FACING; op = &splitter->originals[edge.to]) {
        edge = edge_then(edge, op->kind == OP_IF_FACING && op->value != (int)heading ? op->other : op->next);
        heading = heading_turned(heading, op->kind == OP_TURN ? op->value : 0);
    }
    int *copy = &splitter->copies[edge.to][heading];
    if (!*copy) {
        ARRAY_PUSH(splitter->graph->arena, splitter->graph->ops, *op);
        *copy = splitter->graph->ops.count;
        splitter->graph->ops.items[*copy - 1].heading = heading;
    }
    return (Edge){*copy - 1, edge.cost};
}

void split_by_heading(Graph *graph)
{
    Splitter splitter = {graph, graph->ops.items,
                         arena_alloc(graph->arena, sizeof *splitter.copies * (size_t)graph->ops.count)};
    Edge entry = graph->entries[0];
    graph->ops.count = graph->ops.room = 0;
    for (Heading heading = HEADING_EAST; heading < HEADING_COUNT; heading++)
        graph->entries[heading] = follow(&splitter, entry, heading);
    for (int i = 0; i < graph->ops.count; i++) {
        Op op = graph->ops.items[i];
        op.next = op.kind == OP_END ? (Edge){.to = NO_OP} : follow(&splitter, op.next, op.heading);
        op.other = follow(&splitter, op.other, op.heading);
        graph->ops.items[i] = op;
    }
}
