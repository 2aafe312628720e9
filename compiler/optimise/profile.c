#include "compiler/optimise/optimise.h"

/* The guess: how often a procedure is called, and a loop goes round. A branch is taken half the time. */
enum { CALLS = 64, PASSES = 8, MOST_TIMES = 1 << 24 };

enum { MOST_GUESSED_SITES = 100000 };

typedef struct {
    const Profile *profile;
    Weight *weights;
} Callers;

static void count_caller(Node *node, void *context)
{
    const Callers *callers = context;
    if (node->kind == NODE_CALL && profile_is_hot(callers->profile, node->site))
        callers->weights[node->callee->index].callers++;
}

Profile profile_of(Arena *arena, const Tree *tree, const Visits *visits, int max_depth)
{
    Profile profile = {visits, .weights = ARENA_NEW(arena, Weight, tree->procedures.count + 1), .max_depth = max_depth};
    profile.capacity = tree->world ? tree->world->capacity : CLASSIC_CAPACITY;
    for (int i = 0; i <= tree->procedures.count; i++) {
        const Procedure *procedure = tree_procedure(tree, i);
        for (int site = procedure->first_site; site < procedure->return_site; site++) {
            if (!profile_is_hot(&profile, site))
                continue;
            profile.weights[i].size++;
            profile.times += profile_times(&profile, site);
            double rarer_answers = MIN(visits[site].yes, profile_times(&profile, site) - visits[site].yes);
            profile.surprises += MIN(visits[site].surprises, rarer_answers);
            for (int heading = 0; heading < HEADING_COUNT; heading++)
                profile.copies += visits[site].facing[heading] > 0;
        }
        profile.size += profile.weights[i].size;
        if (profile.weights[i].size > 0)
            nodes_visit(procedure->body, count_caller, &(Callers){&profile, profile.weights});
    }
    return profile;
}

typedef struct {
    Arena *arena;
    Visits *visits;
    ARRAY(const Procedure *) reached;
    int sites_left;
} Guess;

static void guess_site(Guess *guess, int site, unsigned times)
{
    guess->visits[site] = (Visits){{times, times, times, times}, .yes = 2 * times};
    guess->sites_left--;
}

static void reach(Guess *guess, const Procedure *procedure)
{
    if (guess->visits[procedure->return_site].facing[0] == 0)
        ARRAY_PUSH(guess->arena, guess->reached, procedure);
    guess->visits[procedure->return_site] = (Visits){{CALLS, CALLS, CALLS, CALLS}, .yes = 0};
}

static void guess_tests(Guess *guess, const Node *node, unsigned times)
{
    for (const Test *test = node->block->test; test && guess->sites_left > 0; test = test->next) {
        guess_site(guess, test->site, times);
        if (node->kind == NODE_WHILE)
            guess->visits[test->site].yes = test->negated ? times : 3 * times;
    }
    if (node->block->until)
        guess_site(guess, node->block->until->site, times);
}

static void guess_list(Guess *guess, const Node *list, unsigned times)
{
    for (list = nodes_first_statement(list); list && guess->sites_left > 0; list = nodes_first_statement(list->next)) {
        guess_site(guess, list->site, times);
        if (list->kind == NODE_CALL)
            reach(guess, list->callee);
        if (!node_is_block(list) || (node_is_counted(list) && list->block->count == 0))
            continue;
        const Block *block = list->block;
        unsigned passes = node_is_counted(list) ? MIN((unsigned)block->count, PASSES) : PASSES;
        unsigned inside = node_is_loop(list) ? MIN(times * passes, MOST_TIMES) : times;
        if (list->kind == NODE_REPEAT)
            guess_site(guess, list->site + 1, inside);
        guess_tests(guess, list, inside);
        if (list->kind == NODE_IF)
            inside = MAX(inside / 2, 1);
        guess_list(guess, block->body, inside);
        guess_list(guess, block->otherwise, inside);
    }
}

Profile profile_guess(Arena *arena, const Tree *tree, const Sites *sites, const Visits *trial)
{
    Guess guess = {arena, ARENA_NEW(arena, Visits, sites->tables.site_count), .sites_left = MOST_GUESSED_SITES};
    reach(&guess, tree->entry);
    for (int i = 0; i < guess.reached.count; i++)
        guess_list(&guess, guess.reached.items[i]->body, CALLS);
    for (int site = 0; trial && site < sites->tables.site_count; site++) {
        unsigned least = guess.visits[site].facing[0] > 0;
        for (int heading = 0; heading < HEADING_COUNT; heading++)
            guess.visits[site].facing[heading] = least + trial[site].facing[heading];
        guess.visits[site].yes = 2 * least + trial[site].yes;
        guess.visits[site].surprises = trial[site].surprises;
    }
    Profile profile = profile_of(arena, tree, guess.visits, DEFAULT_DEPTH);
    profile.guessed = true;
    return profile;
}
