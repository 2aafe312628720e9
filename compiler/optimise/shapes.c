#include "compiler/optimise/shapes.h"

enum { SMALL_PROCEDURE = 12, SMALL_LOOP = 32, LARGE_CALL = 8 };

/* What is left of an allowance of statements once the list is written out; negative if it does not fit.
 * Each call uses some up, so recursion ends too. In a loop, a procedure that is not small stays a call. */
static int left_after(const Node *list, int allowance, bool in_loop)
{
    for (; list && allowance >= 0; list = list->next) {
        allowance -= list->kind != NODE_COMMENT;
        if (list->kind == NODE_CALL && in_loop && !shape_is_small(list->callee))
            allowance -= LARGE_CALL - 1;
        else if (list->kind == NODE_CALL)
            allowance = left_after(list->callee->body, allowance, false);
        if (!node_is_block(list))
            continue;
        for (const Test *test = list->block->test; test && test->next; test = test->next)
            allowance--;
        int passes = list->kind == NODE_REPEAT && list->block->count > 1 && list->block->count <= SMALL_LOOP
                         ? list->block->count
                         : 1;
        int pass =
            allowance - left_after(list->block->otherwise, left_after(list->block->body, allowance, in_loop), in_loop);
        allowance -= passes * pass;
    }
    return allowance < 0 ? -1 : allowance;
}

bool shape_is_small(const Procedure *procedure)
{
    return left_after(procedure->body, SMALL_PROCEDURE, false) >= 0;
}

bool shape_is_walk(const Node *loop)
{
    const Block *block = loop->block;
    const Node *only = nodes_first_statement(block->body);
    return loop->kind == NODE_WHILE && block->test->sense == SENSE_WALL && block->test->negated && !block->until &&
           only && only->kind == NODE_ACTION && only->action == ACTION_STEP && !nodes_do_something(only->next);
}

int shape_passes_to_unroll(const Node *loop)
{
    int count = loop->block->count;
    if (loop->kind != NODE_REPEAT || count == FOREVER || count > SMALL_LOOP)
        return -1;
    return count <= 1 || left_after(loop->block->body, SMALL_LOOP / count, true) >= 0 ? count : -1;
}
