/* Tours from light to light give the least time and, folded into subroutines, a first answer for memory. The proof
 * comes from a search of every program, size by size. This file picks the next size, and narrower searches for when the
 * proof is out of reach.
 *
 * `optimal` is a proof, so each rule that drops a program has its argument beside it, in search.c and sketch.c. */
#include "tools/solve/solve.h"

#include "compiler/compile.h"

enum { FRUITLESS_TOURS_FOR_TIME = 100000, FRUITLESS_TOURS_FOR_MEMORY = 2000 };

/* The first is all programs; it gets this many times the time of each other, since only it can prove anything. */
static const Family families[] = {{MOST_BODIES, true}, {MOST_BODIES, false}, {1, true}};
static const double PROOF_PRIORITY = 8;

/* A size takes this many times as long as the last. The others wait while the first should finish its next soon. */
static const double GROWTH = 10, PATIENCE_SECONDS = 60;

/* Tours give a first answer. They get a small share of the time, and only once the search has become slow. */
static const double QUICK_SECONDS = 0.3, TOUR_SHARE = 0.03;

typedef struct {
    Arena *arena;
    Puzzle puzzle;
    SolveOptions options;
    Solution best;
} Solver;

static void show_progress(const Solver *solver)
{
    if (solver->options.on_progress)
        solver->options.on_progress(&solver->best);
}

static bool is_better(const Solver *solver, int memory, long long steps)
{
    const Solution *best = &solver->best;
    if (!best->text)
        return true;
    if (solver->options.for_time)
        return steps < best->steps;
    return memory < best->memory || (memory == best->memory && steps < best->steps);
}

/* The real compiler has the last word. Returns whether the program is the new best. */
static bool offer(Solver *solver, const Code *code)
{
    Setup *setup = setup_new();
    const char *text = code_text(setup->arena, code);
    Compilation compilation = {.front.language = 1 + KAREL_LANGUAGE_ROBOTIN};
    Tree *tree = compile_source(&compilation, source_of_text(setup->arena, "solution", text), setup);
    bool taken = false;
    if (tree) {
        compile_to_walk(tree, setup, false, OPTIMISE_IF_LONG);
        Limits limits = solver->puzzle.limits;
        limits.ignores_interrupts = true;
        Result result = result_of_running(setup->arena, machine_new(setup->arena), &setup->program,
                                          solver->puzzle.world, limits, (Goals){0});
        taken = result.outcome == OUTCOME_SOLVED && is_better(solver, tree->memory, result.steps);
        if (taken) {
            solver->best.text = arena_text(solver->arena, text);
            solver->best.memory = tree->memory;
            solver->best.steps = result.steps;
            show_progress(solver);
        }
    }
    setup_free(setup);
    return taken;
}

static bool offer_tour(Solver *solver, Arena *scratch, const Code *tour)
{
    const Solution *best = &solver->best;
    Code code = solver->options.for_time ? *tour : tour_fold(scratch, tour, solver->puzzle.limits.max_steps);
    bool improved = (!best->text || code_memory(&code) < best->memory) && offer(solver, &code);
    /* Folding adds calls, which --max-depth may forbid. */
    return improved || (!best->text && offer(solver, tour));
}

static bool try_greedy_tour(Solver *solver, unsigned seed)
{
    Arena *scratch = arena_new();
    Code tour = {0};
    bool improved = tour_greedy(scratch, &solver->puzzle, seed, &tour) && offer_tour(solver, scratch, &tour);
    arena_free(scratch);
    return improved;
}

static bool meets_lower_bound(const Solver *solver)
{
    return solver->options.for_time && solver->best.text && solver->best.steps == tour_lower_bound(&solver->puzzle);
}

static void vary_tours(Solver *solver, int patience, double deadline)
{
    int fruitless = 0;
    for (unsigned seed = 1; fruitless < patience; seed++) {
        if (meets_lower_bound(solver) || system_out_of_time(deadline))
            return;
        if (try_greedy_tour(solver, seed))
            fruitless = 0;
        else
            fruitless++;
    }
}

/* Returns whether the shortest tour is now known, even if it is too long. */
static bool try_shortest_tour(Solver *solver, double deadline)
{
    Arena *scratch = arena_new();
    Code tour = {0};
    bool known =
        solver->puzzle.unlit.count <= MOST_LIGHTS_EXACT && tour_shortest(scratch, &solver->puzzle, deadline, &tour);
    if (known && tour.count <= solver->puzzle.limits.max_steps)
        offer_tour(solver, scratch, &tour);
    arena_free(scratch);
    return known;
}

static void solve_for_time(Solver *solver)
{
    bool known = try_shortest_tour(solver, solver->options.deadline);
    if (!known)
        vary_tours(solver, FRUITLESS_TOURS_FOR_TIME, solver->options.deadline);
    solver->best.optimal = known || meets_lower_bound(solver);
}

typedef struct {
    int size;       /* searched up to here */
    double seconds; /* that the last size took */
} Frontier;

/* The size that is worth a look. Only the full search looks for a faster program of the best size. */
static int largest_size(const Solver *solver, int family)
{
    return MIN(MOST_SEARCHED, solver->best.text ? solver->best.memory - (family > 0) : MOST_SEARCHED);
}

static int cheapest_family(const Solver *solver, Frontier *frontiers)
{
    if (frontiers[0].seconds * GROWTH < MIN(PATIENCE_SECONDS, solver->options.deadline - system_seconds()))
        return 0;
    int chosen = 0;
    double least = frontiers[0].seconds / PROOF_PRIORITY;
    for (int i = 1; i < COUNT_OF(families); i++) {
        frontiers[i].size = MAX(frontiers[i].size, frontiers[0].size);
        if (frontiers[i].size < largest_size(solver, i) && frontiers[i].seconds < least) {
            least = frontiers[i].seconds;
            chosen = i;
        }
    }
    return chosen;
}

static void search_next_size(Solver *solver, Needs needs, Frontier *frontiers)
{
    Solution *best = &solver->best;
    int family = cheapest_family(solver, frontiers);
    int size = frontiers[family].size + 1;
    long long max_steps = best->text && size == best->memory ? best->steps - 1 : solver->puzzle.limits.max_steps;
    double started = system_seconds();
    Arena *scratch = arena_new();
    SearchResult result =
        search_programs(scratch, &solver->puzzle, needs, families[family], size, max_steps, solver->options.deadline);
    if (result.found)
        offer(solver, &result.code);
    arena_free(scratch);
    frontiers[family] = (Frontier){size, system_seconds() - started};
    bool proves_none = family == 0 && result.complete && !result.found;
    if (proves_none && (!best->text || size < best->memory))
        best->ruled_out = size;
    show_progress(solver);
}

static void solve_for_memory(Solver *solver)
{
    Frontier frontiers[COUNT_OF(families)] = {0};
    double deadline = solver->options.deadline;
    Needs needs = needs_of(&solver->puzzle);
    bool toured = false;
    while (frontiers[0].size < largest_size(solver, 0) && !system_out_of_time(deadline)) {
        double now = system_seconds();
        if (!toured && frontiers[0].seconds > MIN(QUICK_SECONDS, TOUR_SHARE * (deadline - now))) {
            vary_tours(solver, FRUITLESS_TOURS_FOR_MEMORY, now + TOUR_SHARE * (deadline - now));
            toured = true;
        }
        search_next_size(solver, needs, frontiers);
    }
    solver->best.optimal = solver->best.memory <= solver->best.ruled_out + 1;
}

Solution solve(Arena *arena, const World *board, Limits limits, SolveOptions options)
{
    Solver solver = {arena, puzzle_of(arena, board, limits, options.restriction), .options = options};
    solver.best.unreachable = !tour_reaches_all(&solver.puzzle);
    if (solver.best.unreachable || tour_lower_bound(&solver.puzzle) > limits.max_steps)
        return solver.best;
    if (!try_greedy_tour(&solver, 0) && try_shortest_tour(&solver, options.deadline) && !solver.best.text)
        return solver.best;
    if (options.for_time)
        solve_for_time(&solver);
    else
        solve_for_memory(&solver);
    return solver.best;
}
