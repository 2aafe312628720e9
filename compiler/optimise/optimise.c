#include "compiler/optimise/optimise.h"

#include "compiler/optimise/passes.h"

typedef struct {
    int region; /* statements in one region */
    int total;  /* ops in all of them */
} Budget;

/* The time that gcc takes grows faster than the size of a function. */
static const Budget cc_budget = {.region = 600, .total = 12000};
static const Budget libtcc_budget = {.region = 6000, .total = 100000};

enum { DEEPEST_INLINING = 8, INLINING_ALLOWANCE = 300, LEAF_GROWTH = 16 };

/* Inlines as deep as the budget allows. That also unrolls recursion, and no chain of calls can explode. */
static Graph *lower_within_budget(Arena *arena, const Tree *tree, const Candidate *candidate)
{
    Graph *best = lower(arena, tree, candidate, 0, LEAF_GROWTH * candidate->size + INLINING_ALLOWANCE);
    int budget = best ? best->ops.count * 3 / 2 + INLINING_ALLOWANCE : 0;
    for (int depth = 1; best && depth <= DEEPEST_INLINING; depth++) {
        Graph *deeper = lower(arena, tree, candidate, depth, budget);
        if (!deeper || deeper->ops.count == best->ops.count)
            break;
        best = deeper;
    }
    return best;
}

Regions optimise(Arena *arena, Tree *tree, bool for_libtcc)
{
    Budget budget = for_libtcc ? libtcc_budget : cc_budget;
    Regions regions = {0};
    Candidates candidates = choose_regions(arena, tree, budget.region);
    ARRAY_EACH (const Candidate, candidate, candidates) {
        Graph *graph = budget.total > 0 ? lower_within_budget(arena, tree, candidate) : NULL;
        if (!graph)
            continue;
        split_by_heading(graph);
        skip_known_tests(graph);
        defer_updates(graph);
        budget.total -= graph->layout.count;
        ARRAY_PUSH(arena, regions, graph);
        *(candidate->loop ? &candidate->loop->block->region : &candidate->procedure->region) = regions.count;
    }
    return regions;
}
