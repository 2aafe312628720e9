/* A trial takes one case after another. In each it runs the solutions that have not yet left their goals there, and then
 * the program. At the first failure it turns to the shrinker's worlds, and keeps each in which the failure stays. All
 * that it has come to is in the Trial, so that it can stop after any few steps of any run. */
#include "compiler/pattern/cases.h"
#include "compiler/pattern/shrinker.h"
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"

#include <stdlib.h>

enum {
    STEPS_A_SQUARE = 4,      /* what making and comparing a world costs */
    STEPS_A_RUN = 50,        /* what starting one costs */
    STEPS_A_RUN_IN_C = 50000, /* for the slice alone: the budget is the same in any language */
    MOST_ATTEMPTS = 5000,
    SHRINKING_SHARE = 5, /* of the budget, which the search for a smaller world gets afresh */
    LEAST_UNWATCHED = 256,
};

struct Trial {
    Arena *arena;
    Cases *cases;
    const Program *program; /* after a solution has failed, that solution */
    TrialReport report;
    long long slice, budget; /* what is left of each */

    const Case *current; /* or NULL between two */
    Case *unsolved;      /* the same, while solutions are to run in it */
    Arena *case_arena;   /* that it is in */
    Machine *machine;
    bool running;
    long long steps, longest_run;
    World left;

    Shrinker *shrinker; /* once something has failed */
    TrialVerdict failure;
    int attempts;
    Arena *scratch, *failure_arena;
};

static void release(void *thing)
{
    Trial *trial = thing;
    arena_free(trial->scratch);
    arena_free(trial->failure_arena);
}

Trial *trial_new(Arena *arena, Cases *cases, const Program *program)
{
    const int *largest = cases->pattern->largest;
    Trial *trial = ARENA_NEW(arena, Trial, 1);
    *trial = (Trial){arena, cases, program, .budget = cases->rules.budget, .machine = machine_new(arena)};
    trial->left.squares = arena_adopt(arena, malloc((size_t)largest[AXIS_COLUMNS] * (size_t)largest[AXIS_ROWS]));
    arena_defer(arena, release, trial);
    return trial;
}

static long long cost_of(const World *world)
{
    return STEPS_A_RUN + (long long)STEPS_A_SQUARE * world->width * world->height;
}

/* After a failure there is no other verdict to come to. */
static void finish(Trial *trial, TrialVerdict verdict)
{
    trial->report.verdict = trial->shrinker && verdict != TRIAL_INTERRUPTED ? trial->failure : verdict;
}

static void open_case(Trial *trial, const Builder *built, bool to_keep)
{
    arena_free(trial->scratch);
    trial->scratch = to_keep ? NULL : arena_new();
    trial->case_arena = to_keep ? trial->cases->arena : trial->scratch;
    trial->current = trial->unsolved = case_new(trial->case_arena, trial->cases, built);
}

static void take_attempt(Trial *trial)
{
    bool smaller = false;
    bool may_go_on = trial->budget > 0 && trial->attempts++ < MOST_ATTEMPTS;
    const Builder *built = may_go_on ? shrinker_next(trial->shrinker, &smaller) : NULL;
    if (!built) {
        finish(trial, trial->failure);
        return;
    }
    trial->slice -= cost_of(trial->report.world);
    trial->budget -= cost_of(trial->report.world);
    if (smaller)
        open_case(trial, built, false);
}

static void take_case(Trial *trial)
{
    Cases *cases = trial->cases;
    int number = trial->report.tried;
    if (sequence_must_search(cases->sequence, number)) {
        trial->slice -= STEPS_A_RUN + STEPS_A_SQUARE * sequence_search(cases->sequence);
        return;
    }
    const Builder *built = number < cases->kept.count ? NULL : sequence_built(cases->sequence, number);
    if (!built && number >= cases->kept.count)
        finish(trial, sequence_is_whole(cases->sequence) ? TRIAL_RIGHT_IN_ALL : TRIAL_RIGHT_IN_TRIED);
    else if (trial->budget <= 0)
        finish(trial, TRIAL_OUT_OF_BUDGET);
    else if (built)
        open_case(trial, built, cases_would_keep(cases, number));
    else
        trial->current = cases->kept.items[number];
}

/* The next solution, or the program once the case has all its goals. */
static const Program *runner(Trial *trial)
{
    Cases *cases = trial->cases;
    if (trial->unsolved && trial->failure != TRIAL_SOLUTION_FAILED &&
        trial->unsolved->solved < cases->rules.solution_count)
        return cases->rules.solutions[trial->unsolved->solved];
    if (trial->unsolved && trial->case_arena == cases->arena && cases_would_keep(cases, trial->report.tried))
        cases_keep(cases, trial->unsolved);
    trial->unsolved = NULL;
    return trial->program;
}

static Result explain(Trial *trial, const Program *program, const Progress *progress)
{
    Arena *arena = trial->failure_arena;
    const World *world = trial->report.world;
    if (!progress)
        return (Result){program, OUTCOME_ERROR, .message = world_unfit_for(world, program->language),
                        .explanation.arena = arena};
    Result result = result_of(arena, program, progress, world_copy(arena, &trial->left), trial->report.goals);
    if (result.outcome == OUTCOME_STEP_LIMIT) {
        const char *doubt = _("the program may be endless, or right but too slow for a world of this size");
        result.message = arena_printf(arena, "%s: %s", result.message, doubt);
        report_help(&result.explanation, "%s", doubt);
    }
    return result;
}

/* With no progress, the program is in the wrong language for the world. */
static void record_failure(Trial *trial, const Program *program, const Progress *progress)
{
    const Case *current = trial->current;
    arena_free(trial->failure_arena);
    Arena *arena = trial->failure_arena = arena_new();
    int count = trial->failure == TRIAL_FAILED ? current->goal_count : 0;
    const World **goals = ARENA_NEW(arena, const World *, count);
    for (int i = 0; i < count; i++)
        goals[i] = world_copy(arena, current->goals[i]);
    trial->report.world = world_copy(arena, &current->world);
    trial->report.goals = (Goals){goals, count};
    trial->report.result = explain(trial, program, progress);
}

/* A world in which the program may only be slow is no better than a larger one in which it is plainly wrong. */
static bool is_better_failure(const Trial *trial, const Progress *progress)
{
    return progress && (progress->outcome != OUTCOME_STEP_LIMIT || trial->report.result.outcome == OUTCOME_STEP_LIMIT);
}

static void fail(Trial *trial, const Program *program, const Progress *progress)
{
    if (!trial->shrinker) {
        trial->failure = trial->unsolved ? TRIAL_SOLUTION_FAILED : TRIAL_FAILED;
        trial->program = program;
        trial->budget = trial->cases->rules.budget / SHRINKING_SHARE;
        trial->shrinker = shrinker_new(trial->arena, sequence_built(trial->cases->sequence, trial->report.tried++));
        record_failure(trial, program, progress);
    } else if (!trial->unsolved && is_better_failure(trial, progress)) {
        shrinker_accept(trial->shrinker);
        record_failure(trial, program, progress);
    }
    trial->current = trial->unsolved = NULL;
}

/* A case costs its slowest run, so that the verdict is the same whether or not its goals were there already. */
static void end_run(Trial *trial, const Program *program, const Progress *progress)
{
    const Case *current = trial->current;
    karel_square *squares = trial->left.squares;
    trial->left = current->world;
    trial->left.squares = squares;
    machine_store(trial->machine, &trial->left);
    bool right = outcome_status(progress->outcome) == STATUS_SUCCESS &&
                 (trial->unsolved || goal_met(current->goals, current->goal_count, &trial->left));
    if (right && trial->unsolved) {
        trial->unsolved->steps = MAX(current->steps, progress->steps);
        case_add_goal(trial->case_arena, trial->cases, trial->unsolved, &trial->left);
        return;
    }
    trial->budget -= cost_of(&current->world) + MAX(current->steps, progress->steps);
    if (!right) {
        fail(trial, program, progress);
        return;
    }
    trial->longest_run = MAX(trial->longest_run, progress->steps);
    trial->report.tried += !trial->shrinker;
    trial->current = NULL;
}

/* A run that is no longer than twice any right one before it is hardly endless, and is faster unwatched. */
static void start_run(Trial *trial, const Program *program)
{
    Limits limits = trial->cases->rules.limits;
    trial->longest_run = MAX(trial->longest_run, trial->current->steps);
    limits.unwatched_steps = MIN(LEAST_UNWATCHED + 4 * trial->longest_run, limits.max_steps / 8);
    machine_start(trial->machine, program, &trial->current->world, limits);
    trial->running = true;
    trial->steps = 0;
    trial->slice -= cost_of(&trial->current->world) + (program->written_in_c ? STEPS_A_RUN_IN_C : 0);
}

/* A run that has begun may take the whole budget, so that an endless one is not taken for a slow one. */
static void run(Trial *trial)
{
    const Program *program = runner(trial);
    if (!trial->running && world_unfit_for(&trial->current->world, program->language)) {
        fail(trial, program, NULL);
        return;
    }
    if (!trial->running)
        start_run(trial, program);
    long long most = trial->cases->rules.budget;
    long long until = trial->steps + MIN(MAX(trial->slice, 1), most - trial->steps);
    const Progress *progress = machine_run(trial->machine, until, NULL, NULL);
    trial->slice -= progress->steps - trial->steps;
    trial->steps = progress->steps;
    trial->running = progress->outcome == OUTCOME_RUNNING;
    if (progress->outcome == OUTCOME_INTERRUPTED)
        finish(trial, TRIAL_INTERRUPTED);
    else if (!trial->running)
        end_run(trial, program, progress);
    else if (trial->steps >= most)
        finish(trial, TRIAL_OUT_OF_BUDGET);
    else /* The slice is spent, or a program in C is still at work. */
        trial->slice = 0;
}

const TrialReport *trial_advance(Trial *trial, long long steps)
{
    do {
        for (trial->slice = steps; trial->slice > 0 && trial->report.verdict == TRIAL_RUNNING;)
            (trial->current ? run : trial->shrinker ? take_attempt : take_case)(trial);
    } while (steps >= MOST_STEPS && trial->report.verdict == TRIAL_RUNNING);
    return &trial->report;
}

static const char *with_thousands(Arena *arena, int number)
{
    if (number < 1000)
        return arena_printf(arena, "%d", number);
    return arena_printf(arena, _("%s,%03d"), with_thousands(arena, number / 1000), number % 1000);
}

const char *trial_in_words(Arena *arena, const TrialReport *report)
{
    int tried = report->tried;
    const char *count = with_thousands(arena, tried);
    switch (report->verdict) {
    case TRIAL_RUNNING: return arena_printf(arena, P_("%s world tried so far", "%s worlds tried so far", tried), count);
    case TRIAL_RIGHT_IN_ALL:
        return arena_printf(arena, P_("right in the %s world that there is", "right in all %s worlds", tried), count);
    case TRIAL_RIGHT_IN_TRIED:
        return arena_printf(arena, P_("right in the %s world tried", "right in the %s worlds tried", tried), count);
    case TRIAL_OUT_OF_BUDGET:
        return arena_printf(arena,
                            P_("right in %s world, but too slow to try in more",
                               "right in %s worlds, but too slow to try in more", tried),
                            count);
    case TRIAL_FAILED:
        return arena_printf(arena, _("fails in a world that is %d wide and %d high"), report->world->width,
                            report->world->height);
    case TRIAL_SOLUTION_FAILED: return _("the exercise is at fault: its solution fails in a world of this pattern");
    default: return _("the run was interrupted");
    }
}
