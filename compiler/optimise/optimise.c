#include "compiler/optimise/optimise.h"

#include "compiler/optimise/passes.h"

enum {
    MOST_STATEMENTS = 6000, /* in one region */
    MOST_OPS = 60000,       /* in all of them */
    DEEPEST_INLINING = 8,
    INLINING_ALLOWANCE = 300,
    LEAF_GROWTH = 16,
};

/* Inlines as deep as the budget allows. That also unrolls recursion, and no chain of calls can explode. */
static Graph *lower_within_budget(Arena *arena, const Candidate *candidate)
{
    int budget = LEAF_GROWTH * candidate->size + INLINING_ALLOWANCE;
    int best_depth = NO_GROWTH;
    for (int depth = 0, ops = 0; depth == best_depth + 1 && depth <= DEEPEST_INLINING; depth++) {
        Arena *scratch = arena_new();
        const Graph *trial = lower(scratch, candidate, depth, budget);
        if (trial && trial->ops.count != ops) {
            best_depth = depth;
            ops = trial->ops.count;
            budget = depth == 0 ? ops * 3 / 2 + INLINING_ALLOWANCE : budget;
        }
        arena_free(scratch);
    }
    return lower(arena, candidate, best_depth, budget);
}

Regions optimise(Arena *arena, Tree *tree)
{
    int ops = 0;
    Regions regions = {0};
    Candidates candidates = choose_regions(arena, tree, MOST_STATEMENTS);
    ARRAY_EACH (const Candidate, candidate, candidates) {
        Graph *graph = ops < MOST_OPS ? lower_within_budget(arena, candidate) : NULL;
        if (!graph)
            continue;
        split_by_heading(graph);
        skip_known_tests(graph);
        defer_updates(graph);
        ops += graph->layout.count;
        ARRAY_PUSH(arena, regions, graph);
        *(candidate->loop ? &candidate->loop->block->region : &candidate->procedure->region) = regions.count;
    }
    return regions;
}
