/* Loops: a walk to the wall becomes one op, a short loop is unrolled, and the rest poll at the end of a pass. */
#include "compiler/optimise/lowering.h"
#include "compiler/optimise/shapes.h"
#include "runtime/base/bounds.h"

#include <sys/param.h>

/* In steps. A run should end soon after its limit. */
enum { LONGEST_UNPOLLED_LOOP = 1 << 12, LONGEST_WALK = 2 * MOST_WORLD_SIDE };

static void lower_pass(Lowering *self, const Node *loop, int exit)
{
    const Block *block = loop->block;
    if (block->test)
        lower_link(self, lower_test(self, block->test), exit);
    else
        lower_spend(self, THOUGHT);
    lower_list(self, block->body);
    if (block->until) {
        Cursor staying = lower_test(self, block->until);
        lower_link(self, self->at, exit);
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
    lower_add(self, OP_COUNT_FROM, counter)->count = loop->block->count;
    lower_add(self, OP_JOIN, 0);
    int head = self->at.op;
    int uncounted_before = self->uncounted_loops;
    double work_before = self->work;
    lower_pass(self, loop, exit);
    lower_link(self, lower_branch(self, OP_IF_AGAIN, counter), exit);
    /* The watcher must see the passes of a loop round one that it may be following. */
    double work = (self->work - work_before) * loop->block->count;
    if (work > LONGEST_UNPOLLED_LOOP || self->uncounted_loops > uncounted_before)
        lower_add(self, OP_POLL, KAREL_AT_PASS)->count = order;
    else
        self->work = work_before + work;
    lower_go_to(self, head);
    self->counter--;
}

static void lower_uncounted(Lowering *self, const Node *loop, int exit)
{
    int order = self->order++;
    self->uncounted_loops++;
    lower_add(self, OP_JOIN, 0);
    int head = self->at.op;
    lower_pass(self, loop, exit);
    lower_add(self, OP_POLL, KAREL_AT_LOOP)->count = order;
    lower_go_to(self, head);
}

void lower_loop(Lowering *self, const Node *loop)
{
    int exit = lower_new_op(self, OP_JOIN, 0);
    int passes = self->inline_depth == NO_GROWTH && loop->block->count != 0 ? -1 : shape_passes_to_unroll(loop);
    if (shape_is_walk(loop)) {
        lower_add(self, OP_WALK, 0);
        lower_spend(self, THOUGHT);
        self->work += LONGEST_WALK;
        lower_go_to(self, exit);
    } else if (passes >= 0) {
        for (int i = 0; i < passes; i++)
            lower_pass(self, loop, exit);
        lower_go_to(self, exit);
    } else if (loop->kind == NODE_REPEAT && loop->block->count != FOREVER) {
        lower_counted(self, loop, exit);
    } else {
        lower_uncounted(self, loop, exit);
    }
    self->at = (Cursor){exit, false};
}
