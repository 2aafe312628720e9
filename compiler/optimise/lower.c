/* Turns a region's statements into a flow graph. */
#include "compiler/optimise/lowering.h"

#define ACTION ((Cost){1, 1})

static Edge *edge_at(const Lowering *self, Cursor cursor)
{
    Op *op = &self->graph->ops.items[cursor.op];
    return cursor.other ? &op->other : &op->next;
}

int lower_new_op(Lowering *self, OpKind kind, int value)
{
    Op op = {kind,
             .next.to = NO_OP,
             .other.to = NO_OP,
             .value = value,
             .frame = self->frame,
             .site = self->site,
             .place = self->place};
    ARRAY_PUSH(self->graph->arena, self->graph->ops, op);
    return self->graph->ops.count - 1;
}

void lower_link(Lowering *self, Cursor from, int op)
{
    edge_at(self, from)->to = op;
}

void lower_go_to(Lowering *self, int op)
{
    lower_link(self, self->at, op);
    self->at = (Cursor){op, false};
}

Op *lower_add(Lowering *self, OpKind kind, int value)
{
    lower_go_to(self, lower_new_op(self, kind, value));
    return &self->graph->ops.items[self->at.op];
}

void lower_spend(Lowering *self, Cost cost)
{
    edge_at(self, self->at)->cost = cost_sum(edge_at(self, self->at)->cost, cost);
    self->work++;
}

static void join(Lowering *self, Cursor other)
{
    lower_add(self, OP_JOIN, 0);
    lower_link(self, other, self->at.op);
}

Cursor lower_branch(Lowering *self, OpKind kind, int value)
{
    lower_add(self, kind, value);
    return (Cursor){self->at.op, true};
}

void lower_require(Lowering *self, OpKind kind, int value, enum karel_event failure)
{
    Cursor failed = lower_branch(self, kind, value);
    lower_link(self, failed, lower_new_op(self, OP_END, (int)failure));
}

Cursor lower_test(Lowering *self, const Test *test)
{
    static const OpKind kinds[] = {[SENSE_WALL] = OP_IF_OPEN,
                                   [SENSE_MARK] = OP_IF_MARK,
                                   [SENSE_HOME] = OP_IF_HOME,
                                   [SENSE_LIT] = OP_IF_LIT,
                                   [SENSE_UNLIT] = OP_IF_UNLIT};
    self->place = &test->place;
    lower_spend(self, THOUGHT);
    Cursor no = lower_branch(self, test->sense < SENSE_WALL ? OP_IF_FACING : kinds[test->sense], (int)test->sense);
    bool reversed = test->negated != (test->sense == SENSE_WALL);
    self->at.other = reversed;
    no.other = !reversed;
    return no;
}

static void lower_action(Lowering *self, Action action)
{
    if (action == ACTION_STEP) {
        lower_require(self, OP_IF_OPEN, 0, KAREL_HIT_WALL);
        lower_add(self, OP_MOVE, 0);
    } else if (action == ACTION_PUT || action == ACTION_PICK) {
        bool put = action == ACTION_PUT;
        lower_require(self, put ? OP_IF_SPACE : OP_IF_MARK, 0, put ? KAREL_SQUARE_FULL : KAREL_NO_MARK);
        lower_add(self, OP_MARK, put ? 1 : -1);
    } else if (action == ACTION_FORWARD) {
        Cursor blocked = lower_branch(self, OP_IF_OPEN, 0);
        lower_add(self, OP_MOVE, 0);
        join(self, blocked);
    } else if (action == ACTION_STOP) {
        lower_add(self, OP_END, KAREL_STOPPED);
    } else if (action != ACTION_SWITCH) {
        lower_add(self, OP_TURN, action == ACTION_TURN_LEFT ? 1 : -1);
    }
    lower_spend(self, ACTION);
    if (action == ACTION_SWITCH)
        lower_add(self, OP_SWITCH, KAREL_AT_LAST_LIGHT);
}

static void lower_if(Lowering *self, const Block *block)
{
    Cursor skipping = lower_test(self, block->test);
    for (const Test *test = block->test->next; test; test = test->next) {
        Cursor skipping_next = lower_test(self, test);
        join(self, skipping);
        skipping = skipping_next;
    }
    lower_list(self, block->body);
    Cursor done = self->at;
    self->at = skipping;
    lower_list(self, block->otherwise);
    join(self, done);
}

static void lower_node(Lowering *self, const Node *node)
{
    self->place = &node->place;
    self->site = &node->site;
    switch (node->kind) {
    case NODE_COMMENT: break;
    case NODE_ACTION: lower_action(self, node->action); break;
    case NODE_CALL: lower_call(self, node); break;
    case NODE_IF: lower_if(self, node->block); break;
    case NODE_REPEAT:
    case NODE_WHILE: lower_loop(self, node); break;
    case NODE_HURRY: lower_list(self, node->block->body); break;
    }
}

void lower_list(Lowering *self, const Node *list)
{
    for (; list && self->graph->ops.count <= self->budget; list = list->next)
        lower_node(self, list);
}

Graph *lower(Arena *arena, const Candidate *candidate, int depth, int budget)
{
    Graph *graph = ARENA_NEW(arena, Graph, 1);
    graph->arena = arena;
    Lowering self = {graph, depth, budget, .frame = NO_FRAME};
    graph->entries[0].to = lower_new_op(&self, OP_JOIN, 0);
    if (candidate->loop)
        lower_node(&self, candidate->loop);
    else
        lower_list(&self, candidate->procedure->body);
    self.place = NULL;
    lower_add(&self, OP_EXIT, 0);
    lower_bodies(&self);
    return graph->ops.count > budget ? NULL : graph;
}
