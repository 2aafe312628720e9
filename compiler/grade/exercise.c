#include "compiler/grade/exercise.h"

#include "runtime/os/files.h"
#include "runtime/text/messages.h"

#include <ctype.h>
#include <string.h>

static const char ENDING[] = ".txt", GOAL[] = ".goal";

static size_t stem_length(const char *path)
{
    return strlen(path) - strlen(ENDING);
}

/* For NAME.goal.txt or NAME.goal2.txt, the length of the path up to the end of NAME; else 0. */
static size_t goal_stem_length(const char *path)
{
    size_t length = stem_length(path);
    while (length > 0 && isdigit((unsigned char)path[length - 1]))
        length--;
    return length > strlen(GOAL) && strncasecmp(path + length - strlen(GOAL), GOAL, strlen(GOAL)) == 0
               ? length - strlen(GOAL)
               : 0;
}

const char *task_goal_path(Arena *arena, const Task *task)
{
    return arena_printf(arena, "%.*s%s%s", (int)stem_length(task->path), task->path, GOAL, ENDING);
}

static void add_goal(Exercise *exercise, const char *path, const RunOptions *options, Diagnostics *diagnostics)
{
    size_t length = goal_stem_length(path);
    ARRAY_EACH (Task, task, exercise->tasks) {
        if (stem_length(task->path) != length || strncmp(task->path, path, length) != 0)
            continue;
        if (task->world)
            ARRAY_PUSH(diagnostics->arena, task->goals, setup_read_goal(path, task->world, options, diagnostics));
        return;
    }
    report_error(diagnostics, span_of_file(diagnostics->arena, path), _("this goal has no world: there is no %.*s%s"),
                 (int)length, path, ENDING);
}

static void load_goals(Exercise *exercise, const RunOptions *options, Diagnostics *diagnostics)
{
    ARRAY_EACH (const char *, path, exercise->files)
        if (goal_stem_length(*path))
            add_goal(exercise, *path, options, diagnostics);
    ARRAY_EACH (const Task, task, exercise->tasks)
        if (task->world && task->goals.count == 0 && world_lights(task->world) == 0) {
            report_error(diagnostics, span_of_file(diagnostics->arena, task->path),
                         _("this world has neither a goal nor lights, so nothing could fail on it"));
            report_help(diagnostics, _("write %s, or have it written with --make-goals SOLUTION"),
                        task_goal_path(diagnostics->arena, task));
        }
}

Exercise exercise_load(const char *folder, bool with_goals, const RunOptions *options, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Exercise exercise = {0};
    Paths all = {0};
    if (!folder_list(arena, folder, &all)) {
        report_file_error(diagnostics, folder, _("cannot read this folder: %s"));
        return exercise;
    }
    ARRAY_EACH (const char *, path, all) {
        if (!file_has_ending(*path, ENDING))
            continue;
        ARRAY_PUSH(arena, exercise.files, *path);
        if (!goal_stem_length(*path))
            ARRAY_PUSH(arena, exercise.tasks,
                       (Task){*path, .world = setup_read_any_world(*path, options, diagnostics)});
    }
    if (exercise.tasks.count == 0)
        report_error(diagnostics, span_of_file(arena, folder), _("this folder has no worlds: their names end in .txt"));
    else if (with_goals)
        load_goals(&exercise, options, diagnostics);
    return exercise;
}

Result task_run(const Task *task, const Setup *setup, Limits limits)
{
    const Program *program = &setup->program;
    const char *unfit = world_unfit_for(task->world, program->language);
    if (unfit)
        return (Result){program, OUTCOME_ERROR, .message = unfit};
    return result_of_running(setup->arena, program, task->world, limits, (Goals){task->goals.items, task->goals.count});
}
