/* Turns a region's statements into a flow graph. Calls are inlined where allowed. The others become jumps into one
 * copy of the procedure, which returns by searching for its caller, so that even recursion stays in one C function. */
#include "compiler/optimise/passes.h"
#include "compiler/optimise/shapes.h"
#include "runtime/base/bounds.h"

#include <sys/param.h>

/* A run should end soon after its step limit. And between two polls the actions must fit the lower half of the fuel,
 * even while MOST_DEPTH calls return. */
enum { LONGEST_UNPOLLED_LOOP = 1 << 12, LONGEST_UNPOLLED_BODY = 2000, LONGEST_WALK = 2 * MOST_WORLD_SIDE };

/* The stack has room for a little more than MOST_NESTING counters a call. */
enum { MOST_LOOPS_ROUND_INLINING = 10 };

static const Cost THOUGHT = {1, 0}, ACTION = {1, 1};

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

static Edge *edge_at(const Lowering *self, Cursor cursor)
{
    Op *op = &self->graph->ops.items[cursor.op];
    return cursor.other ? &op->other : &op->next;
}

static int new_op(Lowering *self, OpKind kind, int value)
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

static void go_to(Lowering *self, int op)
{
    edge_at(self, self->at)->to = op;
    self->at = (Cursor){op, false};
}

static Op *add(Lowering *self, OpKind kind, int value)
{
    go_to(self, new_op(self, kind, value));
    return &self->graph->ops.items[self->at.op];
}

static void spend(Lowering *self, Cost cost)
{
    edge_at(self, self->at)->cost = cost_sum(edge_at(self, self->at)->cost, cost);
    self->work++;
}

static void join(Lowering *self, Cursor other)
{
    add(self, OP_JOIN, 0);
    edge_at(self, other)->to = self->at.op;
}

/* Goes on where the answer is yes, and returns where it is no. */
static Cursor branch(Lowering *self, OpKind kind, int value)
{
    add(self, kind, value);
    return (Cursor){self->at.op, true};
}

static void require(Lowering *self, OpKind kind, int value, enum karel_event failure)
{
    Cursor failed = branch(self, kind, value);
    int end = new_op(self, OP_END, (int)failure);
    edge_at(self, failed)->to = end;
}

static Cursor lower_test(Lowering *self, const Test *test)
{
    static const OpKind kinds[] = {[SENSE_WALL] = OP_IF_OPEN,
                                   [SENSE_MARK] = OP_IF_MARK,
                                   [SENSE_HOME] = OP_IF_HOME,
                                   [SENSE_LIT] = OP_IF_LIT,
                                   [SENSE_UNLIT] = OP_IF_UNLIT};
    self->place = &test->place;
    spend(self, THOUGHT);
    Cursor no = branch(self, test->sense < SENSE_WALL ? OP_IF_FACING : kinds[test->sense], (int)test->sense);
    bool reversed = test->negated != (test->sense == SENSE_WALL);
    self->at.other = reversed;
    no.other = !reversed;
    return no;
}

static void lower_action(Lowering *self, Action action)
{
    if (action == ACTION_STEP) {
        require(self, OP_IF_OPEN, 0, KAREL_HIT_WALL);
        add(self, OP_MOVE, 0);
    } else if (action == ACTION_PUT || action == ACTION_PICK) {
        bool put = action == ACTION_PUT;
        require(self, put ? OP_IF_SPACE : OP_IF_MARK, 0, put ? KAREL_SQUARE_FULL : KAREL_NO_MARK);
        add(self, OP_MARK, put ? 1 : -1);
    } else if (action == ACTION_FORWARD) {
        Cursor blocked = branch(self, OP_IF_OPEN, 0);
        add(self, OP_MOVE, 0);
        join(self, blocked);
    } else if (action == ACTION_STOP) {
        add(self, OP_END, KAREL_STOPPED);
    } else if (action != ACTION_SWITCH) {
        add(self, OP_TURN, action == ACTION_TURN_LEFT ? 1 : -1);
    }
    spend(self, ACTION);
    if (action == ACTION_SWITCH)
        add(self, OP_SWITCH, KAREL_AT_LAST_LIGHT);
}

static void lower_list(Lowering *self, const Node *list);

static Body *body_of(Lowering *self, const Procedure *procedure)
{
    ARRAY_EACH (Body *, each, self->bodies)
        if ((*each)->procedure == procedure)
            return *each;
    Body *body = ARENA_NEW(self->graph->arena, Body, 1);
    *body = (Body){procedure, .entry = new_op(self, OP_JOIN, 0)};
    ARRAY_PUSH(self->graph->arena, self->bodies, body);
    return body;
}

static void lower_real_call(Lowering *self, const Procedure *callee)
{
    Body *body = body_of(self, callee);
    int saved = self->reentrant ? self->counter - self->first_counter : 0;
    add(self, OP_CALL, self->first_counter)->count = saved;
    go_to(self, body->entry);
    self->at = (Cursor){new_op(self, OP_RESUME, self->first_counter), false};
    self->graph->ops.items[self->at.op].count = saved;
    ARRAY_PUSH(self->graph->arena, body->resumes, self->at.op);
}

static void lower_call(Lowering *self, const Node *node)
{
    bool inlined =
        (self->depth < self->inline_depth || (self->inline_depth != NO_GROWTH && shape_is_small(node->callee))) &&
        self->counter - self->first_counter <= MOST_LOOPS_ROUND_INLINING;
    if (!inlined)
        add(self, OP_POLL, KAREL_AT_CALL);
    require(self, OP_IF_ROOM, self->depth + 1, KAREL_TOO_DEEP);
    if (!self->reentrant)
        self->graph->room = MAX(self->graph->room, self->depth + 1);
    spend(self, THOUGHT);
    int outer = self->frame;
    self->frame = self->graph->frames.count;
    ARRAY_PUSH(self->graph->arena, self->graph->frames, (Frame){node, self->depth++, outer});
    if (inlined)
        lower_list(self, node->callee->body);
    else
        lower_real_call(self, node->callee);
    self->depth--;
    self->frame = outer;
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

static void leave_if(Lowering *self, Cursor leaving, int exit)
{
    edge_at(self, leaving)->to = exit;
}

static void lower_pass(Lowering *self, const Node *loop, int exit)
{
    const Block *block = loop->block;
    if (block->test)
        leave_if(self, lower_test(self, block->test), exit);
    else
        spend(self, THOUGHT);
    lower_list(self, block->body);
    if (block->until) {
        Cursor staying = lower_test(self, block->until);
        leave_if(self, self->at, exit);
        self->at = staying;
    }
    self->place = &loop->place;
    self->site = &loop->site;
}

static void lower_counted(Lowering *self, const Node *loop, int exit)
{
    int order = self->order++;
    int counter = self->counter++;
    self->graph->counters = MAX(self->graph->counters, self->counter);
    add(self, OP_COUNT_FROM, counter)->count = loop->block->count;
    add(self, OP_JOIN, 0);
    int head = self->at.op;
    int uncounted_before = self->uncounted_loops;
    double work_before = self->work;
    lower_pass(self, loop, exit);
    leave_if(self, branch(self, OP_IF_AGAIN, counter), exit);
    /* The watcher must see the passes of a loop round one that it may be following. */
    double work = (self->work - work_before) * loop->block->count;
    if (work > LONGEST_UNPOLLED_LOOP || self->uncounted_loops > uncounted_before)
        add(self, OP_POLL, KAREL_AT_PASS)->count = order;
    else
        self->work = work_before + work;
    go_to(self, head);
    self->counter--;
}

static void lower_uncounted(Lowering *self, const Node *loop, int exit)
{
    int order = self->order++;
    self->uncounted_loops++;
    add(self, OP_JOIN, 0);
    int head = self->at.op;
    lower_pass(self, loop, exit);
    add(self, OP_POLL, KAREL_AT_LOOP)->count = order;
    go_to(self, head);
}

static void lower_loop(Lowering *self, const Node *loop)
{
    int exit = new_op(self, OP_JOIN, 0);
    int passes = self->inline_depth == NO_GROWTH && loop->block->count != 0 ? -1 : shape_passes_to_unroll(loop);
    if (shape_is_walk(loop)) {
        add(self, OP_WALK, 0);
        spend(self, THOUGHT);
        self->work += LONGEST_WALK;
        go_to(self, exit);
    } else if (passes >= 0) {
        for (int i = 0; i < passes; i++)
            lower_pass(self, loop, exit);
        go_to(self, exit);
    } else if (loop->kind == NODE_REPEAT && loop->block->count != FOREVER) {
        lower_counted(self, loop, exit);
    } else {
        lower_uncounted(self, loop, exit);
    }
    self->at = (Cursor){exit, false};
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

static void lower_list(Lowering *self, const Node *list)
{
    for (; list && self->graph->ops.count <= self->budget; list = list->next)
        lower_node(self, list);
}

static void lower_body(Lowering *self, Body *body)
{
    self->at = (Cursor){body->entry, false};
    self->first_counter = self->counter = self->graph->counters;
    self->reentrant = true;
    self->work = 0;
    lower_list(self, body->procedure->body);
    if (self->work > LONGEST_UNPOLLED_BODY)
        add(self, OP_POLL, KAREL_AT_RETURN);
    add(self, OP_JOIN, 0);
    body->exit = self->at.op;
}

/* A binary search: the resumes are in the order of their frames. */
static int lower_return(Lowering *self, const int *resumes, int count)
{
    if (count == 1)
        return *resumes;
    int early = lower_return(self, resumes, count / 2);
    int late = lower_return(self, resumes + count / 2, count - count / 2);
    int test = new_op(self, OP_IF_CALLER, self->graph->ops.items[resumes[count / 2]].frame);
    self->graph->ops.items[test].next.to = early;
    self->graph->ops.items[test].other.to = late;
    return test;
}

Graph *lower(Arena *arena, const Candidate *candidate, int depth, int budget)
{
    Graph *graph = ARENA_NEW(arena, Graph, 1);
    graph->arena = arena;
    Lowering self = {graph, depth, budget, .frame = NO_FRAME};
    graph->entries[0].to = new_op(&self, OP_JOIN, 0);
    if (candidate->loop)
        lower_node(&self, candidate->loop);
    else
        lower_list(&self, candidate->procedure->body);
    self.place = NULL;
    add(&self, OP_EXIT, 0);
    for (int i = 0; i < self.bodies.count; i++)
        lower_body(&self, self.bodies.items[i]);
    if (graph->ops.count > budget)
        return NULL;
    self.place = NULL;
    ARRAY_EACH (Body *, each, self.bodies) {
        const Body *body = *each;
        int search = lower_return(&self, body->resumes.items, body->resumes.count);
        graph->ops.items[body->exit].next.to = search;
    }
    return graph;
}
