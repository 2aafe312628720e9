/* Chooses what to optimise. A small program is one region. In a large one, they are the loops and procedures that are
 * small enough together with all that they call, and that are likely to run the most. */
#include "compiler/optimise/passes.h"

#include <stdlib.h>
#include <sys/param.h>

/* Guesses, in steps. A loop with no count may run for ever, so it always earns a region. */
static const double UNCOUNTED_PASSES = 300, RECURSION_STEPS = 1e5, WORTHWHILE_STEPS = 300, ENOUGH = 1e100;

enum { MOST_STATEMENTS_MEASURED = 4000000 };

typedef struct {
    Procedure *procedure;
    ARRAY(Procedure *) callees;
    int next_callee;
    bool seen, costed;
    double steps; /* of one call */
    double calls; /* from code that is not in a region */
    int measured_for;
} Info;

typedef struct {
    Arena *arena;
    Info *infos;
    Info *scanning;
    ARRAY(Info *) order; /* callees before callers */
    ARRAY(Procedure *) reached;
    int most, size, measurement, effort;
    Candidates chosen;
} Chooser;

static double passes_of(const Node *node)
{
    if (!node_is_loop(node))
        return 1;
    return node->kind == NODE_WHILE || node->block->count == FOREVER ? UNCOUNTED_PASSES : node->block->count;
}

static double steps_of_list(const Chooser *chooser, const Node *list);

static double steps_of(const Chooser *chooser, const Node *node)
{
    if (node->kind == NODE_CALL) {
        const Info *callee = &chooser->infos[node->callee->index];
        return 1 + (callee->costed ? callee->steps : RECURSION_STEPS);
    }
    if (!node_is_block(node))
        return node->kind == NODE_ACTION;
    return passes_of(node) *
           (1 + steps_of_list(chooser, node->block->body) + steps_of_list(chooser, node->block->otherwise));
}

static double steps_of_list(const Chooser *chooser, const Node *list)
{
    double steps = 0;
    for (; list; list = list->next)
        steps += steps_of(chooser, list);
    return MIN(steps, ENOUGH);
}

static void note_callee(Node *node, void *context)
{
    Chooser *chooser = context;
    if (node->kind == NODE_CALL)
        ARRAY_PUSH(chooser->arena, chooser->scanning->callees, node->callee);
}

/* A depth-first search with a stack of its own: a chain of calls can be as long as the program. */
static void order_procedures(Chooser *chooser, Procedure *entry)
{
    ARRAY(Procedure *) stack = {0};
    ARRAY_PUSH(chooser->arena, stack, entry);
    while (stack.count > 0) {
        Procedure *procedure = stack.items[stack.count - 1];
        Info *info = chooser->scanning = &chooser->infos[procedure->index];
        if (!info->seen) {
            *info = (Info){.procedure = procedure, .seen = true};
            nodes_visit(procedure->body, note_callee, chooser);
        }
        if (info->next_callee == info->callees.count) {
            info->steps = steps_of_list(chooser, procedure->body);
            info->costed = true;
            ARRAY_PUSH(chooser->arena, chooser->order, info);
            stack.count--;
        } else if (!chooser->infos[info->callees.items[info->next_callee++]->index].seen) {
            ARRAY_PUSH(chooser->arena, stack, info->callees.items[info->next_callee - 1]);
        }
    }
}

static void measure_node(Node *node, void *context)
{
    Chooser *chooser = context;
    chooser->size += node->kind != NODE_COMMENT;
    for (const Test *test = node->kind == NODE_IF ? node->block->test->next : NULL; test; test = test->next)
        chooser->size++;
    if (node->kind == NODE_CALL && chooser->infos[node->callee->index].measured_for != chooser->measurement) {
        chooser->infos[node->callee->index].measured_for = chooser->measurement;
        ARRAY_PUSH(chooser->arena, chooser->reached, node->callee);
    }
}

/* Returns whether the candidate needs no further look: it is taken, or too light to hold anything worth taking. */
static bool settle(Chooser *chooser, Candidate candidate)
{
    if (candidate.steps < WORTHWHILE_STEPS || chooser->effort > MOST_STATEMENTS_MEASURED)
        return true;
    chooser->measurement++;
    chooser->size = 1;
    chooser->reached.count = 0;
    nodes_visit(candidate.loop ? candidate.loop->block->body : candidate.procedure->body, measure_node, chooser);
    for (int i = 0; i < chooser->reached.count && chooser->size <= chooser->most; i++)
        nodes_visit(chooser->reached.items[i]->body, measure_node, chooser);
    chooser->effort += candidate.size = chooser->size;
    if (candidate.size <= chooser->most)
        ARRAY_PUSH(chooser->arena, chooser->chosen, candidate);
    return candidate.size <= chooser->most;
}

static void search(Chooser *chooser, Procedure *procedure, Node *list, double times)
{
    for (; list; list = list->next) {
        if (list->kind == NODE_CALL) {
            double *calls = &chooser->infos[list->callee->index].calls;
            *calls = MIN(*calls + times, ENOUGH);
        } else if (node_is_block(list) &&
                   !(node_is_loop(list) &&
                     settle(chooser, (Candidate){procedure, list, .steps = times * steps_of(chooser, list)}))) {
            search(chooser, procedure, list->block->body, MIN(times * passes_of(list), ENOUGH));
            search(chooser, procedure, list->block->otherwise, times);
        }
    }
}

static int better_first(const void *one, const void *other)
{
    const Candidate *a = one;
    const Candidate *b = other;
    return (a->steps / a->size < b->steps / b->size) - (a->steps / a->size > b->steps / b->size);
}

Candidates choose_regions(Arena *arena, const Tree *tree, int most)
{
    Chooser chooser = {.arena = arena, .infos = ARENA_NEW(arena, Info, tree->procedures.count + 1), .most = most};
    order_procedures(&chooser, tree->entry);
    chooser.infos[tree->entry->index].calls = 1;
    for (int i = chooser.order.count - 1; i >= 0; i--) {
        const Info *info = chooser.order.items[i];
        if (!settle(&chooser, (Candidate){info->procedure, .steps = info->calls * info->steps}))
            search(&chooser, info->procedure, info->procedure->body, info->calls);
    }
    if (chooser.chosen.count > 1)
        qsort(chooser.chosen.items, (size_t)chooser.chosen.count, sizeof(Candidate), better_first);
    return chooser.chosen;
}
