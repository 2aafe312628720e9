/* Walks the program from its entry, and into each procedure when a call first reaches it. What stands after STOP or in
 * OPAKUJ 0 is not walked. Conditions are taken to go either way, so an honest program is never held to lack a
 * construct because of the worlds that it happened to be tried in. */
#include "tools/school/exercise/constructs.h"

const char *const construct_names[] = {"loop", "procedure", "recursion", "condition", NULL};

/* Keeps the C stack small. What lies deeper gets the benefit of the doubt. */
enum { DEEPEST_WALK = 1000 };

typedef struct {
    bool reached, open, called_while_open, acts;
} Walked;

typedef struct {
    Walked *procedures;
    bool *used;
    int depth;
} Walk;

static bool walk_list(Walk *walk, const Node *list);

/* These return whether there is an action inside. */
static bool walk_procedure(Walk *walk, const Procedure *procedure)
{
    Walked *self = &walk->procedures[procedure->index];
    if (self->open)
        return self->called_while_open = true;
    if (!self->reached) {
        self->reached = self->open = true;
        self->acts = walk_list(walk, procedure->body);
        self->open = false;
        walk->used[CONSTRUCT_RECURSION] |= self->called_while_open;
    }
    return self->acts;
}

static bool walk_block(Walk *walk, const Node *node)
{
    const Block *block = node->block;
    if (node_is_counted(node) && block->count == 0)
        return false;
    bool acts = walk_list(walk, block->body);
    acts |= walk_list(walk, block->otherwise);
    walk->used[CONSTRUCT_LOOP] |= acts && node_is_loop(node) && !(node_is_counted(node) && block->count == 1);
    /* One that only stops the program decides something too. */
    walk->used[CONSTRUCT_CONDITION] |=
        (block->test || block->until) && (nodes_do_something(block->body) || nodes_do_something(block->otherwise));
    return acts;
}

static bool walk_list(Walk *walk, const Node *list)
{
    if (walk->depth == DEEPEST_WALK)
        return true;
    walk->depth++;
    bool acts = false;
    for (const Node *node = list; node && !(node->kind == NODE_ACTION && node->action == ACTION_STOP);
         node = node->next) {
        bool call_acts = node->kind == NODE_CALL && walk_procedure(walk, node->callee);
        walk->used[CONSTRUCT_PROCEDURE] |= call_acts;
        acts |= call_acts || node->kind == NODE_ACTION || (node_is_block(node) && walk_block(walk, node));
    }
    walk->depth--;
    return acts;
}

void constructs_used(const Tree *tree, bool used[CONSTRUCT_COUNT])
{
    Arena *arena = arena_new();
    Walk walk = {ARENA_NEW(arena, Walked, tree->procedures.count + 1), used, 0};
    bool acts = walk_procedure(&walk, tree->entry);
    used[CONSTRUCT_PROCEDURE] |= acts && tree->entry != tree->main;
    arena_free(arena);
}
