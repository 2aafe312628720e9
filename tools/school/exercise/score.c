#include "tools/school/exercise/check.h"

#include "compiler/c/c.h"

/* To find the constructs that a program uses, it is read from its entry, and each procedure when a call first reaches
 * it. What stands after STOP or in OPAKUJ 0 is left out. Conditions are taken to go either way, so an honest program is
 * never held to lack a construct because of the worlds that it happened to be tried in. */

/* Keeps the C stack small. What lies deeper gets the benefit of the doubt. */
enum { DEEPEST_SURVEY = 1000 };

typedef struct {
    bool reached, open, called_while_open, acts;
} ProcedureUse;

typedef struct {
    ProcedureUse *procedures;
    bool *used;
    int depth;
} Survey;

static bool survey_list(Survey *survey, const Node *list);

/* Returns whether there is an action inside. */
static bool survey_procedure(Survey *survey, const Procedure *procedure)
{
    ProcedureUse *self = &survey->procedures[procedure->index];
    if (self->open) {
        self->called_while_open = true;
        return true;
    }
    if (!self->reached) {
        self->reached = self->open = true;
        self->acts = survey_list(survey, procedure->body);
        self->open = false;
        survey->used[CONSTRUCT_RECURSION] |= self->called_while_open;
    }
    return self->acts;
}

/* Returns whether there is an action inside. */
static bool survey_block(Survey *survey, const Node *node)
{
    const Block *block = node->block;
    if (node_is_counted(node) && block->count == 0)
        return false;
    bool acts = survey_list(survey, block->body);
    acts |= survey_list(survey, block->otherwise);
    bool runs_once = node_is_counted(node) && block->count == 1;
    if (acts && node_is_loop(node) && !runs_once)
        survey->used[CONSTRUCT_LOOP] = true;
    /* One that only stops the program decides something too. */
    bool tests = block->test || block->until;
    if (tests && (nodes_do_something(block->body) || nodes_do_something(block->otherwise)))
        survey->used[CONSTRUCT_CONDITION] = true;
    return acts;
}

static bool survey_list(Survey *survey, const Node *list)
{
    if (survey->depth == DEEPEST_SURVEY)
        return true;
    survey->depth++;
    bool acts = false;
    for (const Node *node = list; node; node = node->next) {
        if (node->kind == NODE_ACTION) {
            if (node->action == ACTION_STOP)
                break;
            acts = true;
        } else if (node->kind == NODE_CALL && survey_procedure(survey, node->callee)) {
            survey->used[CONSTRUCT_PROCEDURE] = true;
            acts = true;
        } else if (node_is_block(node)) {
            acts |= survey_block(survey, node);
        }
    }
    survey->depth--;
    return acts;
}

/* Sets those that the tree's entry can reach, and that have an action inside. */
static void constructs_used(const Tree *tree, bool used[CONSTRUCT_COUNT])
{
    Arena *arena = arena_new();
    Survey survey = {ARENA_NEW(arena, ProcedureUse, tree->procedures.count + 1), used, 0};
    bool acts = survey_procedure(&survey, tree->entry);
    if (acts && tree->entry != tree->main)
        used[CONSTRUCT_PROCEDURE] = true;
    arena_free(arena);
}

static void constructs_in_text(const Source *source, bool used[CONSTRUCT_COUNT])
{
    CUses uses = c_uses(source);
    used[CONSTRUCT_LOOP] = uses.loop;
    used[CONSTRUCT_PROCEDURE] = uses.function;
    used[CONSTRUCT_RECURSION] = uses.recursion;
    used[CONSTRUCT_CONDITION] = uses.condition;
}

static const struct {
    const char *asked, *missed;
} sentences[CONSTRUCT_COUNT] = {
    [CONSTRUCT_LOOP] = {N_("Use a loop."), N_("the program must use a loop that repeats something")},
    [CONSTRUCT_PROCEDURE] = {N_("Use a procedure of your own."),
                             N_("the program must call a procedure of its own that does something")},
    [CONSTRUCT_RECURSION] = {N_("Use recursion."), N_("the program must use recursion: a procedure that calls itself")},
    [CONSTRUCT_CONDITION] = {N_("Use a condition."), N_("the program must use a condition that decides something")},
};

Texts score_requirements(Arena *arena, const Exercise *exercise)
{
    Texts all = {0};
    int most = exercise->settings.max_memory;
    if (exercise->settings.entry)
        ARRAY_PUSH(arena, all,
                   arena_printf(arena, _("Write the procedure %s. It is run in place of the main program."),
                                exercise->settings.entry));
    for (int i = 0; i < CONSTRUCT_COUNT; i++)
        if (exercise->settings.must_use[i])
            ARRAY_PUSH(arena, all, _(sentences[i].asked));
    if (most)
        ARRAY_PUSH(arena, all,
                   arena_printf(arena, P_("Write at most %d command.", "Write at most %d commands.", most), most));
    if (exercise_last_square(exercise))
        ARRAY_PUSH(arena, all, exercise_last_square(exercise));
    return all;
}

Texts score_unmet(Arena *arena, const Exercise *exercise, const Tree *tree, const Program *program)
{
    Texts unmet = {0};
    bool used[CONSTRUCT_COUNT] = {0};
    if (tree)
        constructs_used(tree, used);
    else
        constructs_in_text(box_whole_source(arena, program), used);
    for (int i = 0; i < CONSTRUCT_COUNT; i++)
        if (exercise->settings.must_use[i] && !used[i])
            ARRAY_PUSH(arena, unmet, _(sentences[i].missed));
    int most = exercise->settings.max_memory;
    if (most && tree && tree->memory > most)
        ARRAY_PUSH(arena, unmet,
                   arena_printf(arena, _("the program is too long: its length is %d, and the most allowed is %d"),
                                tree->memory, most));
    return unmet;
}

bool finding_needs_work(const Finding *finding)
{
    return !goal_met(finding->goals, finding->world) || world_count(finding->world, KAREL_LIGHT_OFF) > 0;
}

/* Where no world on show needs work, as in "walk round and come back", any action shows some. */
static bool has_shown_work(const Check *check, bool acted)
{
    bool any_needs_work = false;
    for (const Finding *finding = check->findings; finding < check->findings + check->count; finding++) {
        bool counts = finding->is_pattern ? acted : finding_needs_work(finding);
        if (counts && finding->passed)
            return true;
        if (counts && !finding->is_pattern)
            any_needs_work = true;
    }
    return acted && !any_needs_work;
}

/* In whole numbers, so that the mark is the same on every machine. */
static double points_of(const Check *check, const Exercise *exercise)
{
    long long worlds = MAX(exercise->tasks.count, 1); /* A pattern that is looked at alone has none. */
    long long patterns = exercise->patterns.count;
    long long earned = 0;
    for (int i = 0; i < check->count; i++)
        if (check->findings[i].passed)
            earned += check->findings[i].is_pattern ? worlds : MAX(patterns, 1);
    long long whole = patterns ? 2 * worlds * patterns : worlds;
    if (check->unmet.count > 0)
        whole *= 2;
    long long tenths = 10LL * exercise->settings.points * earned / whole;
    return (double)tenths / 10;
}

void score_check(Check *check, const Exercise *exercise, bool acted)
{
    const ExerciseSettings *settings = &exercise->settings;
    for (const Finding *finding = check->findings; finding < check->findings + check->count; finding++) {
        check->passed += finding->passed;
        check->time += finding->is_pattern ? 0 : finding->steps;
    }
    check->right = check->passed == check->count && check->unmet.count == 0;
    check->only_idle = check->passed > 0 && !has_shown_work(check, acted);
    check->points = check->passed == 0 || check->only_idle ? 0 : points_of(check, exercise);
    bool misses_memory = settings->par_memory && check->memory > settings->par_memory;
    bool misses_time = settings->par_time && check->time > settings->par_time;
    if (check->right)
        check->stars = MOST_STARS - misses_memory - misses_time;
}
