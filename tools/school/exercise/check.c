#include "tools/school/exercise/check.h"

#include "runtime/run/report.h"
#include "tools/edit/language_tools.h"

#include <math.h>

enum { STEPS_A_SLICE = 200000 };

const CheckOptions default_check_options = {.limits = {.max_steps = 10000000, .max_depth = DEFAULT_DEPTH},
                                            .limit_grows = true};

struct Checker {
    Arena *arena;
    const Exercise *exercise;
    CheckOptions options;
    Machine *machine;
    ARRAY(const Program *) solutions;
    Setup *first_solution;
    Tree *first_tree;
    TrialRules rules;
    Cases **cases; /* for each pattern */
};

typedef struct {
    Check check; /* first, so that it leads back here */
    Checker *checker;
    Setup *setup;
    bool running; /* the machine holds the run on the next world on show */
    Trial *trial; /* of the next pattern, once it has begun */
    bool acted, over;
    long long hurry; /* what check_hurry() gave, or 0 */
} Checking;

static void free_setup(void *setup)
{
    setup_free(setup);
}

Tree *check_compile(const Compilation *compilation, const Source *source, BoxOptions box, Setup *setup)
{
    return language_tools(front_language(compilation->front, source->name))->compile(compilation, source, box, setup);
}

Tree *check_compile_file(const Compilation *compilation, Setup *setup)
{
    const Source *source = source_load(compilation->path, compilation->encoding, &setup->diagnostics);
    if (!source)
        return NULL;
    return check_compile(compilation, source, (BoxOptions){.headers = box_headers_beside(setup->arena, source)}, setup);
}

static BoxHeaders headers_of(const Exercise *exercise, Arena *arena)
{
    BoxHeaders headers = {0};
    ARRAY_EACH (const ExerciseFile, file, exercise->files.list) {
        Diagnostics unheard = {.arena = arena};
        const Source *source = file_ends_in(file->name, ENDING_H)
                                   ? exercise_file_source(&exercise->files, file, exercise->encoding, &unheard)
                                   : NULL;
        if (source)
            ARRAY_PUSH(arena, headers, (BoxHeader){file->name, source->text});
    }
    return headers;
}

Tree *check_compile_solution(const Exercise *exercise, const Source *source, CheckOptions options, Setup *setup)
{
    FrontOptions front = {.entry = exercise->settings.entry ? NULL : exercise->asked_entry, .entry_if_needed = true};
    Compilation compilation = {.front = exercise_front(exercise, front)};
    BoxOptions box = {headers_of(exercise, setup->arena), .opens_files = options.opens_files};
    return check_compile(&compilation, source, box, setup);
}

static void add_solution(Checker *self, const ExerciseFile *file, const char *encoding, Diagnostics *diagnostics)
{
    const Exercise *exercise = self->exercise;
    Setup *setup = setup_new();
    arena_defer(diagnostics->arena, free_setup, setup);
    const Source *source = exercise_file_source(&exercise->files, file, encoding, &setup->diagnostics);
    Tree *tree = source ? check_compile_solution(exercise, source, self->options, setup) : NULL;
    const char *unfit = tree ? exercise_unfit_for(exercise, tree->language) : NULL;
    if (unfit)
        report_error(&setup->diagnostics, (Span){.source = source}, "%s", unfit);
    else if (tree)
        compile_to_walk(tree, setup, false, OPTIMISE_IF_LONG);
    if (setup->diagnostics.errors)
        diagnostics_append(diagnostics, &setup->diagnostics);
    if (self->solutions.count == 0) {
        self->first_solution = setup;
        self->first_tree = tree;
    }
    ARRAY_PUSH(diagnostics->arena, self->solutions, &setup->program);
}

static void report_no_solution(const Exercise *exercise, const ExercisePattern *pattern, Diagnostics *diagnostics)
{
    report_error(diagnostics, span_of_file(diagnostics->arena, pattern->path),
                 _("the goals of this pattern's worlds come from a solution, but there is none"));
    report_help(diagnostics, _("save a right answer as %ssolution.%s"), exercise->files.folder,
                exercise_language(exercise)->id);
}

static Checker *checker_without_solutions(Arena *arena, const Exercise *exercise, CheckOptions options)
{
    Checker *self = ARENA_NEW(arena, Checker, 1);
    *self = (Checker){arena, exercise, options, machine_new(arena),
                      .cases = ARENA_NEW(arena, Cases *, exercise->patterns.count)};
    return self;
}

/* Once it has its solutions. */
static void prepare_patterns(Checker *self)
{
    const Exercise *exercise = self->exercise;
    CheckOptions options = self->options;
    if (!options.worlds)
        options.worlds = exercise->settings.worlds ? exercise->settings.worlds : DEFAULT_WORLDS;
    self->rules = (TrialRules){
        .solutions = self->solutions.items,
        .solution_count = self->solutions.count,
        .checks = exercise->settings.checks,
        .worlds = (int)options.worlds,
        .limits = options.limits,
        .budget = BUDGET_A_WORLD * MAX(options.worlds, DEFAULT_WORLDS),
        .limit_grows = options.limit_grows,
    };
    for (int i = 0; i < exercise->patterns.count; i++)
        self->cases[i] = cases_new(self->arena, exercise->patterns.items[i].pattern, self->rules);
}

Checker *checker_new(const Exercise *exercise, CheckOptions options, Diagnostics *diagnostics)
{
    int errors = diagnostics->errors;
    Checker *self = checker_without_solutions(diagnostics->arena, exercise, options);
    ARRAY_EACH (const ExerciseFile, file, exercise->files.list)
        if (exercise->patterns.count > 0 && exercise_file_role(&exercise->files, file->name) == ROLE_SOLUTION)
            add_solution(self, file, exercise->encoding, diagnostics);
    ARRAY_EACH (const ExercisePattern, pattern, exercise->patterns)
        if (diagnostics->errors == errors && self->solutions.count == 0 && !pattern_has_lights(pattern->pattern))
            report_no_solution(exercise, pattern, diagnostics);
    if (diagnostics->errors > errors)
        return NULL;
    prepare_patterns(self);
    return self;
}

static Exercise *exercise_copy(Arena *arena, const Exercise *exercise, bool with_goals)
{
    Exercise *copy = (Exercise *)arena_copy(arena, exercise, sizeof *exercise);
    copy->tasks.items = (Task *)arena_copy(arena, exercise->tasks.items, sizeof(Task) * (size_t)exercise->tasks.count);
    ARRAY_EACH (Task, task, copy->tasks)
        task->goals = with_goals ? goals_copy(arena, task->goals) : (Goals){0};
    return copy;
}

/* The answer is first checked as the only solution, of an exercise with no goals. */
static void accept_answer(Checker *self, Exercise *exercise, const ExerciseFile *answer)
{
    Arena *arena = self->arena;
    Checker *alone = checker_without_solutions(arena, exercise_copy(arena, exercise, false), self->options);
    add_solution(alone, answer, NULL, &(Diagnostics){.arena = arena});
    prepare_patterns(alone);
    Check *check = check_start(alone, alone->first_solution, alone->first_tree);
    check_continue(check, INFINITY);
    if (check->passed < check->count)
        return;
    ARRAY_PUSH(arena, self->solutions, alone->solutions.items[0]);
    for (int i = 0; i < exercise->tasks.count; i++) {
        World *goal = world_copy(arena, check->findings[i].left);
        goal_make(goal, exercise->settings.checks);
        if (exercise->tasks.items[i].goals.count > 0)
            ARRAY_PUSH(arena, exercise->tasks.items[i].goals, goal);
    }
}

Checker *checker_accepting(const Checker *checker, ZipMembers answers)
{
    Exercise *exercise = exercise_copy(checker->arena, checker->exercise, true);
    Checker *self = checker_without_solutions(checker->arena, exercise, checker->options);
    ARRAY_EACH (const Program *const, solution, checker->solutions)
        ARRAY_PUSH(self->arena, self->solutions, *solution);
    ARRAY_EACH (const ExerciseFile, answer, answers)
        accept_answer(self, exercise, answer);
    prepare_patterns(self);
    return self;
}

Checker *checker_without_requirements(Arena *arena, const Checker *checker)
{
    Exercise *exercise = (Exercise *)arena_copy(arena, checker->exercise, sizeof *exercise);
    memset(exercise->settings.must_use, 0, sizeof exercise->settings.must_use);
    exercise->settings.max_memory = 0;
    Checker *self = (Checker *)arena_copy(arena, checker, sizeof *checker);
    self->exercise = exercise;
    return self;
}

const Exercise *checker_exercise(const Checker *checker)
{
    return checker->exercise;
}

Cases *checker_cases(const Checker *checker, int pattern)
{
    return checker->cases[pattern];
}

TrialRules checker_rules(const Checker *checker)
{
    return checker->rules;
}

static void record(Finding *finding, const Result *result)
{
    finding->passed = outcome_status(result->outcome) == STATUS_SUCCESS;
    finding->outcome = result->outcome;
    finding->line = result->line;
    finding->steps = result->steps;
    finding->message = result->message;
    finding->left = result->world;
}

/* Why the program cannot run for that finding, as a result with no message if it can. */
static Result refusal(const Checking *self, const Finding *finding)
{
    const Setup *setup = self->setup;
    if (setup->diagnostics.errors)
        return result_of_errors(setup->arena, NULL, &setup->diagnostics);
    const Exercise *exercise = self->checker->exercise;
    const ProgramLanguage *asked = exercise->settings.language;
    const ProgramLanguage *language = program_language(&setup->program);
    const char *unfit = exercise_needs_other_language(exercise, language);
    bool limits_memory = asked && asked->has_tree && exercise->settings.max_memory;
    if (limits_memory && !language->has_tree)
        unfit = _("this exercise limits the memory, which cannot be counted in C");
    if (!unfit && finding->world)
        unfit = world_unfit_for(finding->world, setup->program.language);
    if (!unfit)
        unfit = exercise_unfit_for(exercise, setup->program.language);
    if (!unfit && finding->is_pattern && setup->program.language != exercise->language)
        unfit = _("the program is in Karel, but this exercise is for Robotín");
    return (Result){.outcome = OUTCOME_ERROR, .message = unfit};
}

/* These do a slice of the work, and return whether the finding is complete. */
static bool work_on_task(Checking *self, Finding *finding)
{
    Machine *machine = self->checker->machine;
    const Program *program = &self->setup->program;
    if (!self->running)
        machine_start(machine, program, finding->world, self->checker->options.limits);
    const Progress *progress = machine_run(machine, finding->steps + STEPS_A_SLICE, NULL, NULL);
    finding->steps = progress->steps;
    self->running = progress->outcome == OUTCOME_RUNNING;
    if (self->running)
        return false;
    World *left = world_copy(self->setup->arena, finding->world);
    machine_store(machine, left);
    Result result = result_of(self->setup->arena, program, progress, left, finding->goals);
    record(finding, &result);
    self->acted |= result.actions > 0;
    return true;
}

static void blame_solution(Checking *self, const ExercisePattern *pattern, const TrialReport *report)
{
    Diagnostics *fault = &self->check.fault;
    report_error(fault, span_of_file(fault->arena, pattern->path),
                 _("the exercise is at fault: %s fails in a world of this pattern"),
                 file_base_name(report->result.program->source->name));
    report_help(fault, "%s", check_cause_in_words(fault->arena, report->result.line, report->result.message));
    const Source *world = source_of_text(fault->arena, "", world_text(fault->arena, report->world));
    for (Span line = {0}; source_next_line(world, &line);)
        report_help(fault, "  %.*s", span_length(line), line.start);
}

static bool work_on_pattern(Checking *self, Finding *finding, int index)
{
    Arena *arena = self->setup->arena;
    if (!self->trial) {
        self->trial = trial_new(arena, self->checker->cases[index], &self->setup->program);
        if (self->hurry)
            trial_hurry(self->trial, self->hurry);
    }
    const TrialReport *report = trial_advance(self->trial, STEPS_A_SLICE);
    finding->tried = report->tried;
    if (report->verdict == TRIAL_RUNNING)
        return false;
    self->trial = NULL;
    self->acted |= report->acted;
    self->check.cost += report->cost;
    finding->tried_all = report->verdict == TRIAL_RIGHT_IN_ALL;
    finding->message = trial_in_words(arena, report);
    finding->world = report->world;
    finding->goals = report->goals;
    const ExercisePattern *pattern = &self->checker->exercise->patterns.items[index];
    switch (report->verdict) {
    case TRIAL_FAILED:
        record(finding, &report->result);
        finding->counterexample = world_text_with_goals(arena, report->world, report->goals);
        break;
    case TRIAL_SOLUTION_FAILED:
        record(finding, &report->result);
        finding->outcome = OUTCOME_ERROR;
        blame_solution(self, pattern, report);
        break;
    case TRIAL_TOO_SLOW: finding->outcome = OUTCOME_STEP_LIMIT; break; /* Else dawdling would hide a mistake. */
    case TRIAL_INTERRUPTED: finding->outcome = OUTCOME_INTERRUPTED; break;
    default:
        finding->passed = true;
        finding->outcome = pattern_has_lights(pattern->pattern) ? OUTCOME_SOLVED : OUTCOME_FINISHED;
    }
    return true;
}

static bool work(Checking *self, Finding *finding)
{
    Result refused = refusal(self, finding);
    if (refused.message) {
        record(finding, &refused);
        return true;
    }
    if (finding->is_pattern)
        return work_on_pattern(self, finding, self->check.done - self->checker->exercise->tasks.count);
    return work_on_task(self, finding);
}

Check *check_start(Checker *checker, Setup *setup, Tree *tree)
{
    const Exercise *exercise = checker->exercise;
    if (tree && !setup->program.code)
        compile_to_walk(tree, setup, false, (Optimise)checker->options.optimise);
    Checking *self = ARENA_NEW(setup->arena, Checking, 1);
    *self = (Checking){.checker = checker, .setup = setup};
    Check *check = &self->check;
    check->fault.arena = setup->arena;
    check->memory = setup->diagnostics.errors ? NO_MEMORY : setup->program.memory;
    check->findings = ARENA_NEW(setup->arena, Finding, exercise->tasks.count + exercise->patterns.count);
    ARRAY_EACH (const Task, task, exercise->tasks)
        check->findings[check->count++] = (Finding){.name = task->name, .world = task->world, .goals = task->goals};
    ARRAY_EACH (const ExercisePattern, pattern, exercise->patterns)
        check->findings[check->count++] = (Finding){.name = pattern->name, .is_pattern = true};
    if (tree || (!program_language(&setup->program)->has_tree && !setup->diagnostics.errors))
        check->unmet = score_unmet(setup->arena, exercise, tree, &setup->program);
    return check;
}

void check_hurry(Check *check, long long steps)
{
    ((Checking *)check)->hurry = MAX(steps, 1);
}

bool check_continue(Check *check, double seconds)
{
    Checking *self = (Checking *)check;
    for (double deadline = system_seconds() + seconds; check->done < check->count;) {
        check->done += work(self, &check->findings[check->done]);
        if (self->hurry && check_first_failure(check))
            return true;
        if (check->done < check->count && system_seconds() > deadline)
            return false;
    }
    if (!self->over)
        score_check(check, self->checker->exercise, self->acted);
    return self->over = true;
}

/* A goal that the teacher wrote may be stricter than the solution on purpose, so that is only a warning. */
static void warn_of_solution(const Check *check, const Source *source, Diagnostics *diagnostics)
{
    const Finding *failure = check_first_failure(check);
    if (failure && failure->outcome != OUTCOME_INTERRUPTED)
        report_warning(diagnostics, (Span){.source = source}, _("this solution does not pass %s: %s"), failure->name,
                       check_cause_in_words(diagnostics->arena, failure->line, failure->message));
    ARRAY_EACH (const char *, unmet, check->unmet)
        report_warning(diagnostics, (Span){.source = source}, "%s", *unmet);
}

bool checker_verify(Checker *checker, Diagnostics *diagnostics)
{
    if (checker->solutions.count == 0)
        return true;
    /* Every solution runs to make the goals, so one trial finds the faults of all. */
    Check *check = check_start(checker, checker->first_solution, checker->first_tree);
    check_continue(check, INFINITY);
    diagnostics_append(diagnostics, &check->fault);
    if (!check->fault.errors)
        warn_of_solution(check, checker->first_solution->program.source, diagnostics);
    return !check->fault.errors;
}

const char *check_cause_in_words(Arena *arena, int line, const char *message)
{
    return line ? arena_printf(arena, _("line %d: %s"), line, message) : message;
}

const Finding *check_first_failure(const Check *check)
{
    for (int i = 0; i < check->done; i++)
        if (!check->findings[i].passed)
            return &check->findings[i];
    return NULL;
}

enum { LARGEST_SHOWN = 1000, HIGHEST_SHOWN = 40 }; /* the squares and the rows of a counterexample */

const char *outcome_in_words(Outcome outcome)
{
    return outcome_status(outcome) == STATUS_SUCCESS ? _("right") : outcome_phrase(outcome);
}

const char *points_in_words(Arena *arena, double points)
{
    long long tenths = (long long)(points * 10 + 0.5);
    return tenths % 10 ? arena_printf(arena, _("%lld.%lld"), tenths / 10, tenths % 10)
                       : arena_printf(arena, "%lld", tenths / 10);
}

static const char *verdict_of(Arena *arena, const Finding *finding)
{
    if (finding->passed)
        return finding->is_pattern ? finding->message : outcome_in_words(finding->outcome);
    return arena_printf(arena, _("WRONG: %s"), check_cause_in_words(arena, finding->line, finding->message));
}

static void print_counterexample(Arena *arena, const Finding *finding, FILE *out)
{
    if (!finding || !finding->counterexample)
        return;
    if (finding->world->width * finding->world->height > LARGEST_SHOWN || finding->world->height > HIGHEST_SHOWN)
        return;
    fprintf(out, "\n%s\n", _("It goes wrong in this world:"));
    const Source *text = source_of_text(arena, "", finding->counterexample);
    for (Span line = {0}; source_next_line(text, &line);)
        fprintf(out, "    %s\n", unicode_printable(arena, line.start, line.end));
}

static const char *with_par(Arena *arena, long long score, int par)
{
    return par ? arena_printf(arena, _("%lld (par %d)"), score, par) : arena_printf(arena, "%lld", score);
}

void check_print(Arena *arena, const Check *check, const Exercise *exercise, FILE *out)
{
    int width = 0;
    for (int i = 0; i < check->count; i++)
        width = MAX(width, text_width(check->findings[i].name));
    fprintf(out, "%s\n", text_printable(arena, exercise_title(exercise)));
    for (const Finding *finding = check->findings; finding < check->findings + check->count; finding++)
        fprintf(out, "  %s%*s  %s\n", text_printable(arena, finding->name), width - text_width(finding->name), "",
                text_printable(arena, verdict_of(arena, finding)));
    ARRAY_EACH (const char *, unmet, check->unmet)
        fprintf(out, "  %s\n", arena_printf(arena, _("MISSING: %s"), *unmet));
    print_counterexample(arena, check_first_failure(check), out);
    fputc('\n', out);
    if (check->only_idle)
        fprintf(out, "%s\n", _("It passes only where there is nothing to do, which earns no points."));
    fprintf(out, _("Passed: %d of %d. Points: %s of %d.\n"), check->passed, check->count,
            points_in_words(arena, check->points), exercise->settings.points);
    if (check->right)
        fprintf(out, _("All is right! Memory: %s. Time: %s.\n"),
                check->memory == NO_MEMORY ? "-" : with_par(arena, check->memory, exercise->settings.par_memory),
                with_par(arena, check->time, exercise->settings.par_time));
}

static json_t *json_of_finding(const Finding *finding)
{
    json_t *json = json_pack("{so ss sI so so}", "world", json_of_text(finding->name), "outcome",
                             outcome_name(finding->outcome), "steps", (json_int_t)finding->steps, "line",
                             json_of_line(finding->line), "message", json_of_text(finding->message));
    if (finding->is_pattern)
        json_object_update_new(json, json_pack("{sI sb so?}", "tried", (json_int_t)finding->tried, "tried_all",
                                               finding->tried_all, "counterexample",
                                               finding->counterexample ? json_of_text(finding->counterexample) : NULL));
    return json;
}

json_t *check_json(const Check *check, const Exercise *exercise)
{
    json_t *results = json_array();
    for (int i = 0; i < check->count; i++)
        json_array_append_new(results, json_of_finding(&check->findings[i]));
    json_t *unmet = json_array();
    ARRAY_EACH (const char *, sentence, check->unmet)
        json_array_append_new(unmet, json_of_text(*sentence));
    return json_pack("{si si so sI sf si so so}", "passed", check->passed, "total", check->count, "memory",
                     json_of_memory(check->memory), "time", (json_int_t)check->time, "points", check->points,
                     "max_points", exercise->settings.points, "unmet", unmet, "results", results);
}
