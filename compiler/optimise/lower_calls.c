/* Calls are inlined where allowed. The others become jumps into one copy of the procedure, which returns by searching
 * for its caller, so that even recursion stays in one C function. */
#include "compiler/optimise/lowering.h"
#include "compiler/optimise/shapes.h"

#include <sys/param.h>

/* Between two polls the actions must fit the lower half of the fuel, even while MOST_DEPTH calls return. */
enum { LONGEST_UNPOLLED_BODY = 2000 };

/* Each real call saves the counters of all the loops round it. */
enum { MOST_LOOPS_ROUND_INLINING = 10 };

static Body *body_of(Lowering *self, const Procedure *procedure)
{
    ARRAY_EACH (Body *, each, self->bodies)
        if ((*each)->procedure == procedure)
            return *each;
    Body *body = ARENA_NEW(self->graph->arena, Body, 1);
    *body = (Body){procedure, .entry = lower_new_op(self, OP_JOIN, 0)};
    ARRAY_PUSH(self->graph->arena, self->bodies, body);
    return body;
}

static void lower_real_call(Lowering *self, const Procedure *callee)
{
    Body *body = body_of(self, callee);
    int saved = self->reentrant ? self->counter - self->first_counter : 0;
    lower_add(self, OP_CALL, self->first_counter)->count = saved;
    lower_go_to(self, body->entry);
    self->at = (Cursor){lower_new_op(self, OP_RESUME, self->first_counter), false};
    self->graph->ops.items[self->at.op].count = saved;
    ARRAY_PUSH(self->graph->arena, body->resumes, self->at.op);
}

void lower_call(Lowering *self, const Node *node)
{
    bool inlined =
        (self->depth < self->inline_depth || (self->inline_depth != NO_GROWTH && shape_is_small(node->callee))) &&
        self->counter - self->first_counter <= MOST_LOOPS_ROUND_INLINING;
    if (!inlined)
        lower_add(self, OP_POLL, KAREL_AT_CALL);
    lower_require(self, OP_IF_ROOM, self->depth + 1, KAREL_TOO_DEEP);
    if (!self->reentrant)
        self->graph->room = MAX(self->graph->room, self->depth + 1);
    lower_spend(self, THOUGHT);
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

static void lower_body(Lowering *self, Body *body)
{
    self->at = (Cursor){body->entry, false};
    self->first_counter = self->counter = self->graph->counters;
    self->reentrant = true;
    self->work = 0;
    lower_list(self, body->procedure->body);
    if (self->work > LONGEST_UNPOLLED_BODY)
        lower_add(self, OP_POLL, KAREL_AT_RETURN);
    lower_add(self, OP_JOIN, 0);
    body->exit = self->at.op;
}

/* A binary search: the resumes are in the order of their frames. */
static int lower_return(Lowering *self, const int *resumes, int count)
{
    if (count == 1)
        return *resumes;
    int early = lower_return(self, resumes, count / 2);
    int late = lower_return(self, resumes + count / 2, count - count / 2);
    int test = lower_new_op(self, OP_IF_CALLER, self->graph->ops.items[resumes[count / 2]].frame);
    self->graph->ops.items[test].next.to = early;
    self->graph->ops.items[test].other.to = late;
    return test;
}

void lower_bodies(Lowering *self)
{
    for (int i = 0; i < self->bodies.count; i++)
        lower_body(self, self->bodies.items[i]);
    self->place = NULL;
    ARRAY_EACH (Body *, each, self->bodies) {
        int search = lower_return(self, (*each)->resumes.items, (*each)->resumes.count);
        lower_link(self, (Cursor){(*each)->exit, false}, search);
    }
}
