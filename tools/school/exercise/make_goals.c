/* Goals for the worlds on show, from a model answer. */
#include "tools/school/exercise/check.h"

#include "runtime/launch/launch.h"
#include "runtime/run/report.h"

#include <math.h>

/* Starts a check in the worlds on show alone, and with no goals. It lives in the setup's arena. */
static Check *start_check(const Exercise *exercise, Setup *setup, Tree *tree, Limits limits)
{
    Exercise *on_show = ARENA_NEW(setup->arena, Exercise, 1);
    *on_show = *exercise;
    on_show->patterns.count = 0;
    Checker *checker = checker_new(on_show, (CheckOptions){.limits = limits}, &(Diagnostics){.arena = setup->arena});
    Check *check = check_start(checker, setup, tree);
    for (int i = 0; i < check->count; i++)
        check->findings[i].goals.count = 0;
    return check;
}

World *task_goal_of(Arena *arena, const Task *task, const Finding *finding, Checks checks)
{
    World *goal = world_copy(arena, finding->left);
    goal_make(goal, checks);
    goal_ignore_squares(goal, task->source);
    return goal;
}

const char *goal_text_of(Arena *arena, const Task *task, const Finding *finding, Checks checks)
{
    return world_lights(task->world) > 0 ? NULL : world_text(arena, task_goal_of(arena, task, finding, checks));
}

static bool is_made_goal(const ExerciseFiles *files, const ExerciseFile *file)
{
    return exercise_file_role(files, file->name) == ROLE_GOAL && seal_is_intact(OUTPUT_WORLD, file->bytes);
}

static void renew_goal(const ExerciseFiles *files, const char *path, const char *text, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Bytes goal = seal_add(arena, OUTPUT_WORLD, text_bytes(text));
    ARRAY_EACH (ExerciseFile, file, files->list) {
        if (strcmp(file->name, file_base_name(path)) != 0 || !is_made_goal(files, file))
            continue;
        if (!bytes_are_equal(file->bytes, goal))
            report_warning(diagnostics, span_of_file(arena, path),
                           _("this goal is out of date, so what the solution leaves is used in its place"));
        file->bytes = (Bytes){arena_copy(arena, goal.start, goal.size), goal.size}; /* with a NUL */
    }
}

void goals_follow_solution(ExerciseFiles *files, const RunOptions *options, Diagnostics *diagnostics)
{
    const ExerciseFile *solution = exercise_file_with_role(files, ROLE_SOLUTION);
    bool has_made_goal = false;
    ARRAY_EACH (const ExerciseFile, file, files->list)
        has_made_goal |= is_made_goal(files, file);
    if (!solution || !has_made_goal)
        return;
    Setup *setup = setup_new();
    Exercise exercise = exercise_of_files(*files, (ExerciseOptions){0}, options, &setup->diagnostics);
    const Source *source = exercise_file_source(files, solution, options->encoding, &setup->diagnostics);
    Tree *tree = source ? check_compile_solution(&exercise, source, default_check_options, setup) : NULL;
    if (!setup->diagnostics.errors && (!tree || tree->memory > 0)) {
        Check *check = start_check(&exercise, setup, tree, default_check_options.limits);
        check_continue(check, INFINITY);
        for (int i = 0; i < check->count; i++) {
            const Finding *finding = &check->findings[i];
            const Task *task = &exercise.tasks.items[i];
            const char *text =
                finding->passed ? goal_text_of(setup->arena, task, finding, exercise.settings.checks) : NULL;
            if (text)
                renew_goal(files, task_goal_path(diagnostics->arena, task), text, diagnostics);
        }
    }
    setup_free(setup);
}

/* NULL if the solution fails on any world. */
static const Check *run_solution(const Exercise *exercise, Setup *setup, Tree *tree, const RunOptions *options)
{
    Check *check = start_check(exercise, setup, tree, limits_of(options));
    check_continue(check, INFINITY);
    const Finding *failure = check_first_failure(check);
    if (!failure)
        return check;
    report_error(&setup->diagnostics, span_of_file(setup->arena, exercise->tasks.items[failure - check->findings].path),
                 _("the solution fails on this world, so no goal is written"));
    report_help(&setup->diagnostics, "%s", check_cause_in_words(setup->arena, failure->line, failure->message));
    return NULL;
}

static void write_goal(const char *path, const char *text, const char *encoding, Diagnostics *diagnostics)
{
    if (source_save(path, text, NULL, encoding))
        puts(text_printable(diagnostics->arena, path));
    else
        report_file_error(diagnostics, path, _("cannot write this file: %s"));
}

int goals_make(const Exercise *exercise, const Compilation *solution, const RunOptions *options, Checks checks)
{
    Setup *setup = setup_new();
    Diagnostics *diagnostics = &setup->diagnostics;
    Tree *tree = NULL;
    if (exercise->files.on_disk)
        tree = check_compile_file(solution, setup);
    else
        report_error(diagnostics, (Span){0}, _("goals can be written only into a folder, not a zip or the course"));
    const Check *check = diagnostics->errors ? NULL : run_solution(exercise, setup, tree, options);
    Paths inputs = {0};
    ARRAY_PUSH(setup->arena, inputs, solution->path);
    ARRAY_EACH (const Task, task, exercise->tasks)
        ARRAY_PUSH(setup->arena, inputs, task->path);
    for (int i = 0; check && i < check->count && !diagnostics->errors; i++) {
        const Task *task = &exercise->tasks.items[i];
        const char *path = task_goal_path(setup->arena, task);
        const char *text = goal_text_of(setup->arena, task, &check->findings[i], checks);
        if (text && file_exists(path) && !options->force)
            report_warning(diagnostics, span_of_file(setup->arena, path),
                           _("this goal is kept as it is; --force replaces it"));
        else if (text && check_spares_inputs(path, inputs, diagnostics))
            write_goal(path, text, options->encoding, diagnostics);
    }
    diagnostics_print(diagnostics, stderr);
    int status = diagnostics->errors ? STATUS_ERROR : STATUS_SUCCESS;
    setup_free(setup);
    return finish_output(stdout, tree && !check ? STATUS_FAILURE : status);
}
