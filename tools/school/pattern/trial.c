/* A trial takes one case after another. In each it runs the solutions that have not yet left their goals there, and
 * then the program. At the first failure it turns to the shrinker's worlds, and keeps each in which the failure stays.
 *
 * A program passes only once the sequence has no more worlds. Each world adds its fair share to the program's budget,
 * and a program that has spent it all is too slow.
 *
 * All that it has come to is in the Trial, so that it can stop after any few steps of any run. */
#include "tools/school/pattern/trial.h"

#include "tools/school/pattern/cases.h"

enum {
    STEPS_A_SQUARE = 4,       /* what making and comparing a world costs */
    STEPS_A_RUN = 50,         /* what starting one costs */
    INSTRUCTIONS_A_STEP = 20, /* of C, which may compute for long and make no step */
    STEPS_AN_ATTEMPT = 500,
    MOST_ATTEMPTS = 5000,
    SHRINKING_SHARE = 5, /* of the budget, which the search for a smaller world gets afresh */
    LEAST_UNWATCHED = 256,
};

struct Trial {
    Arena *arena;
    Cases *cases;
    const Program *program; /* after a solution has failed, that solution */
    bool is_solution, is_hurried;
    const Excuse *excuse; /* or NULL */
    TrialReport report;
    long long slice, budget; /* what is left of each */
    long long spare;         /* the budget that it began with */

    enum { BETWEEN_CASES, BETWEEN_RUNS, IN_RUN } stage;
    Case current;
    Machine *machine;
    long long steps, longest_run;
    World left;

    Shrinker *shrinker; /* once something has failed */
    TrialVerdict failure;
    int attempts;
    Arena *failure_arena;
};

static void release(void *trial)
{
    arena_free(((Trial *)trial)->failure_arena);
}

Trial *trial_new(Arena *arena, Cases *cases, const Program *program)
{
    Trial *trial = ARENA_NEW(arena, Trial, 1);
    *trial = (Trial){arena, cases, program, .budget = cases->rules.budget, .spare = cases->rules.budget};
    trial->current = case_new(arena, cases);
    trial->machine = machine_new(arena);
    trial->left.squares = squares_for_largest(arena, cases->pattern);
    for (int i = 0; i < cases->rules.solution_count; i++)
        trial->is_solution |= cases->rules.solutions[i] == program;
    arena_defer(arena, release, trial);
    return trial;
}

void trial_excuse(Trial *trial, const Excuse *excuse)
{
    trial->excuse = excuse;
}

void trial_hurry(Trial *trial, long long steps)
{
    trial->is_hurried = true;
    trial->spare = trial->budget = MIN(trial->budget, steps);
}

static long long cost_of(const World *world)
{
    return STEPS_A_RUN + (long long)STEPS_A_SQUARE * world->width * world->height;
}

static long long cost_of_run(const Progress *progress)
{
    return progress->steps + progress->instructions / INSTRUCTIONS_A_STEP;
}

/* After a failure there is no other verdict to come to. */
static void finish(Trial *trial, TrialVerdict verdict)
{
    trial->report.verdict = trial->shrinker && verdict != TRIAL_INTERRUPTED ? trial->failure : verdict;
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
    trial->slice -= STEPS_AN_ATTEMPT + STEPS_A_SQUARE * cost_of(trial->report.world);
    trial->budget -= STEPS_A_SQUARE * cost_of(trial->report.world);
    if (smaller) {
        case_open(&trial->current, built);
        trial->stage = BETWEEN_RUNS;
    }
}

static void take_case(Trial *trial)
{
    Cases *cases = trial->cases;
    int number = trial->report.tried;
    if (sequence_must_search(cases->sequence, number)) {
        trial->slice -= STEPS_A_RUN + STEPS_A_SQUARE * sequence_search(cases->sequence);
        return;
    }
    if (number < cases->kept.count) {
        case_open_kept(&trial->current, cases, number);
    } else if (sequence_built(cases->sequence, number)) {
        case_open(&trial->current, sequence_built(cases->sequence, number));
    } else {
        finish(trial, sequence_is_whole(cases->sequence) ? TRIAL_RIGHT_IN_ALL : TRIAL_RIGHT_IN_TRIED);
        return;
    }
    trial->stage = BETWEEN_RUNS;
    if (trial->budget <= 0)
        finish(trial, TRIAL_TOO_SLOW);
}

/* Whether the case is still to get a goal from a solution. */
static bool is_solving(const Trial *trial)
{
    return trial->current.solved < trial->cases->rules.solution_count && trial->failure != TRIAL_SOLUTION_FAILED;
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
    const Case *current = &trial->current;
    arena_free(trial->failure_arena);
    Arena *arena = trial->failure_arena = arena_new();
    trial->report.world = world_copy(arena, current->worlds);
    trial->report.goals = trial->failure == TRIAL_FAILED ? goals_copy(arena, current->goals) : (Goals){0};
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
        trial->failure = is_solving(trial) ? TRIAL_SOLUTION_FAILED : TRIAL_FAILED;
        trial->program = program;
        trial->budget = trial->is_hurried ? 0 : trial->cases->rules.budget / SHRINKING_SHARE;
        trial->shrinker = shrinker_new(trial->arena, sequence_built(trial->cases->sequence, trial->report.tried++));
        record_failure(trial, program, progress);
    } else if (!is_solving(trial) && is_better_failure(trial, progress)) {
        shrinker_accept(trial->shrinker);
        record_failure(trial, program, progress);
    }
    /* C is never proved endless, so in each smaller world it would run to the limit again. */
    if (progress && program_language(program)->has_variables && progress->outcome == OUTCOME_STEP_LIMIT)
        trial->budget = 0;
    trial->stage = BETWEEN_CASES;
}

/* The goals cost their steps even if they were kept, so that no verdict depends on the trials before it. */
static long long cost_of_making(const Case *one)
{
    return cost_of(one->worlds) + one->steps;
}

/* The search for a smaller world pays for its worlds. */
static void charge(Trial *trial, long long steps)
{
    long long making = cost_of_making(&trial->current);
    trial->budget += (trial->shrinker ? -making : FAIR_SLOWNESS * making) - steps;
}

static void pass(Trial *trial, long long steps)
{
    charge(trial, steps);
    trial->longest_run = MAX(trial->longest_run, steps);
    trial->report.tried += !trial->shrinker;
    trial->stage = BETWEEN_CASES;
}

static bool is_excused(const Trial *trial, bool ended_well)
{
    const Case *current = &trial->current;
    return trial->excuse && !is_solving(trial) &&
           trial->excuse->holds(trial->excuse->context, current->worlds, current->goals,
                                ended_well ? &trial->left : NULL);
}

static void end_run(Trial *trial, const Program *program, const Progress *progress)
{
    Case *current = &trial->current;
    karel_square *squares = trial->left.squares;
    trial->left = *current->worlds;
    trial->left.squares = squares;
    machine_store(trial->machine, &trial->left);
    trial->slice -= cost_of_run(progress) - progress->steps;
    bool ended_well = outcome_status(progress->outcome) == STATUS_SUCCESS;
    if (ended_well && is_solving(trial)) {
        current->steps = MAX(current->steps, cost_of_run(progress));
        case_add_goal(current, trial->cases, &trial->left);
        trial->stage = BETWEEN_RUNS;
    } else if ((ended_well && goal_met(current->goals, &trial->left)) || is_excused(trial, ended_well)) {
        trial->report.acted |= progress->actions > 0;
        pass(trial, cost_of_run(progress));
    } else {
        charge(trial, cost_of_run(progress));
        fail(trial, program, progress);
    }
}

static const Program *runner(const Trial *trial)
{
    return is_solving(trial) ? trial->cases->rules.solutions[trial->current.solved] : trial->program;
}

static void start_run(Trial *trial)
{
    const Program *program = runner(trial);
    const World *world = trial->current.worlds;
    trial->slice -= cost_of(world);
    if (!is_solving(trial) && !trial->shrinker) {
        sequence_charge(trial->cases->sequence, trial->report.tried, cost_of_making(&trial->current));
        cases_keep(trial->cases, &trial->current, trial->report.tried);
        if (trial->is_solution) { /* It meets the goal that it has left. */
            pass(trial, trial->current.steps);
            return;
        }
    }
    if (world_unfit_for(world, program->language)) {
        fail(trial, program, NULL);
        return;
    }
    Limits limits = trial->cases->rules.limits;
    if (trial->cases->rules.limit_grows && !is_solving(trial))
        limits.max_steps = MAX(limits.max_steps, FAIR_SLOWNESS * trial->current.steps);
    /* A run that is not much longer than the right ones before it is hardly endless, and is faster unwatched. */
    trial->longest_run = MAX(trial->longest_run, trial->current.steps);
    limits.unwatched_steps = MIN(LEAST_UNWATCHED + 4 * trial->longest_run, limits.max_steps / 8);
    trial->report.cost += is_solving(trial) ? 0 : cost_of(world);
    machine_start(trial->machine, program, world, limits);
    trial->steps = 0;
    trial->stage = IN_RUN;
}

/* A run that has begun may take a whole budget, so that an endless one is not taken for a slow one. A solution answers
 * only to the step limit, since its slowness is not the program's. */
static long long most_steps_of_run(const Trial *trial)
{
    if (is_solving(trial))
        return MOST_STEPS;
    return trial->spare + FAIR_SLOWNESS * cost_of_making(&trial->current);
}

static void run(Trial *trial)
{
    long long most = most_steps_of_run(trial);
    long long until = trial->steps + MIN(trial->slice, most - trial->steps);
    const Progress *progress = machine_run(trial->machine, until, NULL, NULL);
    trial->slice -= progress->steps - trial->steps;
    trial->report.cost += is_solving(trial) ? 0 : progress->steps - trial->steps;
    trial->steps = progress->steps;
    if (progress->outcome == OUTCOME_INTERRUPTED)
        finish(trial, TRIAL_INTERRUPTED);
    else if (progress->outcome != OUTCOME_RUNNING)
        end_run(trial, runner(trial), progress);
    else if (trial->steps >= most)
        finish(trial, TRIAL_TOO_SLOW);
    else /* The slice is spent, or a program in C is still at work. */
        trial->slice = 0;
}

static void work(Trial *trial)
{
    if (trial->stage == IN_RUN)
        run(trial);
    else if (trial->stage == BETWEEN_RUNS)
        start_run(trial);
    else if (system_interrupted() && !trial->cases->rules.limits.ignores_interrupts) /* Short runs never look. */
        finish(trial, TRIAL_INTERRUPTED);
    else if (trial->shrinker)
        take_attempt(trial);
    else
        take_case(trial);
}

const TrialReport *trial_advance(Trial *trial, long long steps)
{
    trial->slice = steps;
    while (trial->report.verdict == TRIAL_RUNNING) {
        if (steps >= MOST_STEPS)
            trial->slice = MOST_STEPS;
        if (trial->slice <= 0)
            break;
        work(trial);
    }
    return &trial->report;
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
    case TRIAL_TOO_SLOW:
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
