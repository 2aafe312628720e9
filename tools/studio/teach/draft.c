#include "tools/studio/teach/draft.h"

#include "compiler/os/folder.h"
#include "runtime/base/bounds.h"
#include "runtime/launch/seal.h"
#include "runtime/os/system.h"
#include "runtime/text/messages.h"
#include "tools/school/exercise/make_goals.h"

#include <string.h>

static const double SLICE_SECONDS = 0.008, SECONDS_BETWEEN_LOOKS = 1;

static const char *open_name(const Draft *draft)
{
    return draft->open ? file_base_name(draft->open->options.path) : "";
}

static unsigned long long stamp_of(const Draft *draft)
{
    Arena *arena = arena_new();
    Paths all = {0};
    folder_list(arena, draft->folder, &all);
    unsigned long long stamp = 0;
    ARRAY_EACH (const char *, path, all)
        if (!file_is_hidden(*path) && strcmp(file_base_name(*path), open_name(draft)) != 0)
            stamp = stamp * 31 + file_stamp(*path);
    arena_free(arena);
    return stamp;
}

static void take_typing(Draft *draft, ExerciseFiles *files, Arena *arena)
{
    const char *text = arena_printf(arena, "%s", kept_file_text(draft->open));
    ExerciseFile typed = {arena_printf(arena, "%s", open_name(draft)), {text, strlen(text)}, NULL};
    draft->open_hash = text_hash(text);
    ARRAY_EACH (ExerciseFile, file, files->list)
        if (strcmp(file->name, typed.name) == 0) {
            *file = typed;
            return;
        }
    ARRAY_PUSH(arena, files->list, typed);
}

static Exercise sound_part(Arena *arena, const Exercise *exercise)
{
    Exercise sound = *exercise;
    sound.tasks = (__typeof__(sound.tasks)){0};
    sound.patterns = (__typeof__(sound.patterns)){0};
    ARRAY_EACH (const Task, task, exercise->tasks)
        if (task->world)
            ARRAY_PUSH(arena, sound.tasks, *task);
    ARRAY_EACH (const ExercisePattern, pattern, exercise->patterns)
        if (pattern->pattern)
            ARRAY_PUSH(arena, sound.patterns, *pattern);
    return sound;
}

static void start_check(Draft *draft)
{
    const ExerciseFiles *files = &draft->sound.files;
    const ExerciseFile *file = exercise_file_with_role(files, ROLE_SOLUTION);
    if (!file || is_c_file(file->name) || draft->sound.settings.language == IN_C)
        return;
    Setup *setup = setup_new();
    const Source *source = exercise_file_source(files, file, NULL, &setup->diagnostics);
    Compilation compilation = {.front = exercise_front(&draft->sound, (FrontOptions){0})};
    Tree *tree = source ? compile_source(&compilation, source, setup) : NULL;
    if (tree && tree->memory == 0) {
        setup_free(setup);
        return;
    }
    draft->solution = setup;
    if (!tree)
        diagnostics_append(&draft->problems, &setup->diagnostics);
    draft->checker = tree ? checker_new(&draft->sound, default_check_options, &draft->problems) : NULL;
    draft->check = draft->checker ? check_start(draft->checker, setup, tree) : NULL;
    draft->checking = draft->check != NULL;
}

void draft_close(Draft *draft)
{
    setup_free(draft->solution);
    arena_free(draft->problems.arena);
}

void draft_read(Draft *draft)
{
    draft_close(draft);
    Arena *arena = arena_new();
    *draft = (Draft){
        draft->folder, draft->open, {.arena = arena}, .readings = draft->readings + 1, .stamp = stamp_of(draft)};
    ExerciseFiles files = {.name = file_base_name(draft->folder), .folder = ""};
    exercise_files_read(draft->folder, &files, &draft->problems);
    if (draft->open)
        take_typing(draft, &files, arena);
    draft->exercise =
        exercise_of_files(files, (ExerciseOptions){.with_goals = true}, &default_run_options, &draft->problems);
    draft->sound = sound_part(arena, &draft->exercise);
    start_check(draft);
}

bool draft_work(Draft *draft)
{
    if (draft->open && text_hash(kept_file_text(draft->open)) != draft->open_hash)
        draft_read(draft);
    draft->checking = draft->checking && !check_continue(draft->check, SLICE_SECONDS);
    return draft->checking;
}

const Finding *draft_finding(const Draft *draft, const char *name)
{
    for (int i = 0; draft->check && i < draft->check->done; i++)
        if (strcmp(draft->check->findings[i].name, name) == 0)
            return &draft->check->findings[i];
    return NULL;
}

bool finding_gives_goal(const Finding *finding)
{
    return finding->passed || finding->outcome == OUTCOME_WRONG_WORLD;
}

const Diagnostic *draft_error_in(const Draft *draft, const char *name)
{
    ARRAY_EACH (Diagnostic *, each, draft->problems.list) {
        const Source *source = (*each)->span.source;
        if ((*each)->severity == SEVERITY_ERROR && source && strcmp(file_base_name(source->name), name) == 0)
            return *each;
    }
    return NULL;
}

const char *draft_file_name(const Draft *draft, Arena *arena, FileRole role)
{
    const ExerciseFile *file = exercise_file_with_role(&draft->exercise.files, role);
    if (file)
        return arena_printf(arena, "%s", file->name);
    if (role == ROLE_SETTINGS)
        return SETTINGS_FILE;
    return arena_printf(arena, "solution.%s", exercise_language(&draft->exercise)->id);
}

/* Reads the draft again, and words the cause in errno if there is a path that failed. */
static const char *conclude(Draft *draft, const char *failed)
{
    Arena *scratch = arena_new();
    const char *failure = failed ? arena_printf(scratch, _("Cannot save %s: %s"), failed, file_error_cause()) : NULL;
    draft_read(draft);
    failure = failure ? arena_printf(draft->problems.arena, "%s", failure) : NULL;
    arena_free(scratch);
    return failure;
}

/* Returns NULL, or the path that failed. Whatever is removed at one time gets a folder of its own. */
static const char *move_away(const Draft *draft, const char *name, bool only_goals)
{
    Arena *arena = draft->problems.arena;
    const ExerciseFiles *files = &draft->exercise.files;
    const char *stem = exercise_file_stem(arena, name);
    const char *removed = arena_printf(arena, "%s" REMOVED_FOLDER "/", files->folder);
    const char *folder = file_free_name(arena, (NumberedNames){removed, "%d", "", .first = 1});
    ARRAY_EACH (const ExerciseFile, file, files->list) {
        bool is_its_goal = exercise_file_role(files, name) == ROLE_WORLD &&
                           exercise_file_role(files, file->name) == ROLE_GOAL &&
                           strcasecmp(exercise_file_stem(arena, file->name), stem) == 0;
        const char *to = folder_path(arena, folder, file->name);
        if ((is_its_goal || (!only_goals && strcmp(file->name, name) == 0)) &&
            (!folder_make(folder) || !folder_rename(exercise_file_path(arena, files, file->name), to)))
            return to;
    }
    return NULL;
}

const char *draft_remove(Draft *draft, const char *name)
{
    return conclude(draft, move_away(draft, name, false));
}

/* Returns NULL, or the path that failed. */
static const char *write_goal(const Draft *draft, const Task *task, const char *text)
{
    Arena *arena = draft->problems.arena;
    const char *path = task_goal_path(arena, task);
    Bytes goal = seal_add(arena, OUTPUT_WORLD, (Bytes){text, strlen(text)});
    Bytes old = {0};
    old.start = file_read(arena, path, (size_t)MOST_FILE_MIB << 20, &old.size);
    bool follows = old.start ? seal_is_intact(OUTPUT_WORLD, old) : !file_exists(path) && task->goals.count == 0;
    if (!follows || (old.start && old.size == goal.size && memcmp(old.start, goal.start, goal.size) == 0))
        return NULL;
    return file_save(path, goal.start, goal.size, false) ? NULL : path;
}

const char *draft_write_goals(Draft *draft, bool all)
{
    const char *failed = NULL;
    long long readings = draft->readings;
    /* Robotín's goal is his lights, even while a new board has none. */
    bool needs_goals = draft->check && draft->sound.language == KAREL_LANGUAGE_KAREL;
    for (int i = 0; needs_goals && i < draft->sound.tasks.count && !failed; i++) {
        Task *task = &draft->sound.tasks.items[i];
        while (draft->check->done <= i)
            check_continue(draft->check, 0);
        const Finding *finding = &draft->check->findings[i];
        const char *text = finding_gives_goal(finding)
                               ? goal_text_of(draft->problems.arena, finding, draft->sound.settings.checks)
                               : NULL;
        if (text && all && (!finding->passed || task->goals.count == 0)) {
            failed = move_away(draft, task->name, true);
            task->goals.count = 0;
        }
        if (text && !failed)
            failed = write_goal(draft, task, text);
    }
    const char *failure = failed || stamp_of(draft) != draft->stamp ? conclude(draft, failed) : NULL;
    draft->goals_are_written = failed || draft->readings == readings;
    return failure;
}

/* Goals are made only from what is on the disk, and as soon as it is, so that the folder holds together after a kill.
 */
static bool goals_are_due(const Draft *draft)
{
    if (draft->goals_are_written || !draft->check || draft->check->done < draft->sound.tasks.count)
        return false;
    const KeptFile *open = draft->open;
    if (!open)
        return true;
    return draft->open_hash == (open->version->source ? open->version->hash : open->base);
}

bool draft_look(Draft *draft)
{
    bool changed = false;
    if (system_seconds() >= draft->next_look) {
        changed = stamp_of(draft) != draft->stamp;
        if (changed)
            draft_read(draft);
        draft->next_look = system_seconds() + SECONDS_BETWEEN_LOOKS;
    }
    if (!goals_are_due(draft))
        return changed;
    long long readings = draft->readings;
    draft_write_goals(draft, false); /* A failure is told when the step is left. */
    return changed || draft->readings != readings;
}

const char *draft_add(Draft *draft, Arena *arena, const char *stem, const char *ending, const char *text,
                      const char **name)
{
    const char *path =
        file_free_name(arena, (NumberedNames){folder_path(arena, draft->folder, stem), "-%d", ending, .first = 1});
    *name = file_base_name(path);
    return conclude(draft, file_save(path, text, strlen(text), false) ? NULL : path);
}
