/* karelc PROGRAM EXERCISE: the pupil's own check. */
#include "tools/cli/commands.h"

#include "runtime/run/report.h"
#include "runtime/view/window.h"
#include "tools/edit/language_tools.h"
#include "tools/school/grade/credit.h"

static const double SECONDS_BETWEEN_REPORTS = 0.25;

const Option check_options[] = {
    {.name = "worlds",
     .kind = OPTION_COUNT,
     .offset = offsetof(OwnCheckOptions, worlds),
     .least = 1,
     .most = MOST_WORLDS},
    {.name = "counterexample", .kind = OPTION_TEXT, .offset = offsetof(OwnCheckOptions, counterexample)},
    {0},
};

static bool is_for_one_world(const Option *option)
{
    const char *name = option->name ? option->name : "";
    return strcmp(name, "goal") == 0 || strcmp(name, "png") == 0 || strcmp(name, "gif") == 0;
}

void own_check_refuse_misplaced(const Arguments *arguments, bool is_exercise, Diagnostics *diagnostics)
{
    ARRAY_EACH (const GivenOption, given, arguments->given)
        if (!is_exercise && given->group->options == check_options) {
            report_error(diagnostics, given->span, _("this option is for a check: karelc PROGRAM EXERCISE"));
        } else if (is_exercise && is_for_one_world(given->option)) {
            report_error(diagnostics, given->span, _("this option is for a run in one world, not for an exercise"));
            report_help(diagnostics, _("--counterexample FILE saves the first world that fails, to run in"));
        }
}

static void run_with_progress(Check *check)
{
    bool shown = false;
    while (!check_continue(check, SECONDS_BETWEEN_REPORTS))
        if (system_is_terminal(stderr)) {
            shown = true;
            fputs("\r\033[K", stderr);
            fprintf(stderr, _("checking %d of %d; worlds tried: %lld"), check->done + 1, check->count,
                    check->findings[check->done].tried);
        }
    if (shown)
        fputs("\r\033[K", stderr);
}

static int print(const Check *check, const Credit *credit, const Exercise *exercise, const Setup *setup, bool json)
{
    diagnostics_print(&setup->diagnostics, stderr);
    if (json) {
        json_t *result = check_json(check, exercise);
        json_object_set_new(result, "diagnostics", json_of_diagnostics(&setup->diagnostics));
        json_print(result, stdout);
    } else if (!setup->diagnostics.errors) {
        check_print(setup->arena, check, exercise, stdout);
        if (credit->reason)
            puts(credit->reason);
        if (exercise_is_hand_out(&exercise->files))
            puts(_("Your teacher may try it in more worlds, and then the points may differ."));
    }
    if (setup->diagnostics.errors)
        return finish_output(stdout, STATUS_ERROR);
    return finish_output(stdout, check->right ? STATUS_SUCCESS : STATUS_FAILURE);
}

static Output plan_output(const Compilation *compilation, const Exercise *exercise, const char *path,
                          const RunOptions *options, Diagnostics *diagnostics)
{
    Paths inputs = exercise_inputs(diagnostics->arena, exercise, options->world);
    ARRAY_PUSH(diagnostics->arena, inputs, compilation->path);
    Output output = output_new(path, OUTPUT_WORLD, inputs, options->force);
    if (output.stream)
        report_error(diagnostics, (Span){0}, _("--counterexample needs a file: the verdicts go to standard output"));
    else
        output_check(&output, diagnostics);
    return output;
}

typedef struct {
    Compilation compilation; /* first, so that its loader leads back here */
    const char *exercise;
} ExerciseLoader;

static int edit(const Loader *loader, const RunOptions *options)
{
    return edit_for_exercise(loader, options, ((const ExerciseLoader *)loader)->exercise);
}

/* The window gets a copy of the world, so that no edit there changes the exercise. */
static void show(const Compilation *compilation, RunOptions options, const Source *world)
{
    if (options.headless || options.json || !compilation->loader.path || !window_connect())
        return;
    ExerciseLoader shown = {*compilation, options.world};
    shown.compilation.loader.edit = edit;
    shown.compilation.loader.load = language_tools(front_language(compilation->front, compilation->path))->load;
    options.world = NULL;
    options.world_source = world;
    session_run(&shown.compilation.loader, &options, compilation->path);
}

static int conclude(Check *check, Checker *checker, Setup *setup, const Compilation *compilation,
                    const RunOptions *options, const Output *output)
{
    if (check->fault.errors)
        return report_errors(&check->fault, options->json);
    Credit credit = credit_give(check, checker, setup, compilation->front);
    if (system_interrupted())
        return STATUS_INTERRUPTED;
    int status = print(check, &credit, checker_exercise(checker), setup, options->json);
    const Finding *failure = check_first_failure(check);
    if (!failure || !failure->left)
        return status;
    const char *world = world_text_with_goals(setup->arena, failure->world, failure->goals);
    Diagnostics saving = {.arena = setup->arena};
    if (output->path && !output_write(output, text_bytes(world), &saving)) {
        diagnostics_print(&saving, stderr);
        return STATUS_ERROR;
    }
    show(compilation, *options, source_of_text(setup->arena, failure->name, world));
    return status;
}

CheckOptions check_options_given(const Arguments *arguments, RunOptions *options)
{
    bool has_limit = false;
    ARRAY_EACH (const GivenOption, given, arguments->given)
        has_limit |= given->option->name && strcmp(given->option->name, "max-steps") == 0;
    if (!has_limit)
        options->max_steps = default_check_options.limits.max_steps;
    return (CheckOptions){limits_of(options), .limit_grows = !has_limit};
}

int own_check(const Arguments *arguments, Compilation *compilation, const OwnCheckOptions *own, RunOptions options,
              Diagnostics *diagnostics)
{
    ExerciseOptions wanted = {.with_goals = true,
                              .for_robotin = compilation->front.language == 1 + KAREL_LANGUAGE_ROBOTIN,
                              .entry = compilation->loader.entry};
    Exercise exercise = exercise_load(options.world, wanted, &options, diagnostics);
    compilation->front = exercise_front(&exercise, compilation->front);
    CheckOptions how = check_options_given(arguments, &options);
    how.worlds = own->worlds;
    how.optimise = compilation->optimise;
    Output output = {0};
    if (own->counterexample)
        output = plan_output(compilation, &exercise, own->counterexample, &options, diagnostics);
    Checker *checker = diagnostics->errors ? NULL : checker_new(&exercise, how, diagnostics);
    if (!checker)
        return report_errors(diagnostics, options.json);
    diagnostics_print(diagnostics, stderr);

    system_catch_interrupts();
    Setup *setup = setup_new();
    Check *check = check_start(checker, setup, check_compile_file(compilation, setup));
    run_with_progress(check);
    int status = conclude(check, checker, setup, compilation, &options, &output);
    setup_free(setup);
    return status;
}
