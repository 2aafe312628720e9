#include "tools/studio/teach/edited_exercise.h"

#include "runtime/launch/launch.h"
#include "tools/school/repair/for_pupil.h"
#include "tools/studio/studio.h"
#include "tools/studio/work.h"

static const double SLICE_SECONDS = 0.008, SECONDS_BETWEEN_LOOKS = 0.5;

static const char *open_name(const EditedExercise *edited)
{
    return edited->open ? file_base_name(edited->open->options.path) : "";
}

static unsigned long long stamp_of(const EditedExercise *edited)
{
    Arena *arena = arena_new();
    Paths all = {0};
    folder_list(arena, edited->folder, &all);
    unsigned long long stamp = 0;
    ARRAY_EACH (const char *, path, all)
        if (!file_is_hidden(*path) && strcmp(file_base_name(*path), open_name(edited)) != 0)
            stamp = stamp * 31 + file_stamp(*path);
    arena_free(arena);
    return stamp;
}

static void take_typing(EditedExercise *edited, ExerciseFiles *files, Arena *arena)
{
    const char *text = arena_text(arena, kept_file_text(edited->open));
    ExerciseFile typed = {arena_text(arena, open_name(edited)), text_bytes(text), NULL};
    edited->open_hash = text_hash(text);
    ARRAY_EACH (ExerciseFile, file, files->list)
        if (strcmp(file->name, typed.name) == 0) {
            *file = typed;
            return;
        }
    ARRAY_PUSH(arena, files->list, typed);
}

static Exercise usable_part(Arena *arena, const Exercise *exercise)
{
    Exercise usable = *exercise;
    usable.tasks = (__typeof__(usable.tasks)){0};
    usable.patterns = (__typeof__(usable.patterns)){0};
    ARRAY_EACH (const Task, task, exercise->tasks)
        if (task->world)
            ARRAY_PUSH(arena, usable.tasks, *task);
    ARRAY_EACH (const ExercisePattern, pattern, exercise->patterns)
        if (pattern->pattern)
            ARRAY_PUSH(arena, usable.patterns, *pattern);
    return usable;
}

/* A file with such a name that is more than a plain world stays a pattern. */
static Exercise hidden_part(Arena *arena, const Exercise *usable)
{
    Exercise hidden = *usable;
    hidden.tasks = (__typeof__(hidden.tasks)){0};
    hidden.patterns.count = 0;
    Diagnostics ignored = {.arena = arena};
    ARRAY_EACH (const ExercisePattern, pattern, usable->patterns) {
        if (!file_has_ending(pattern->name, HIDDEN_ENDING) || !world_read(pattern->source, usable->language, &ignored))
            continue;
        World *world = world_copy(arena, sequence_world(sequence_new(arena, pattern->pattern, 1, 1), 0));
        world->language = usable->language; /* even while a board has no lights */
        ARRAY_PUSH(arena, hidden.tasks, (Task){pattern->name, pattern->path, pattern->source, .world = world});
    }
    return hidden;
}

static const RunOptions *options_of(const EditedExercise *edited)
{
    return edited->only_pattern ? edited->only_pattern : &default_run_options;
}

static void start_check(EditedExercise *edited)
{
    const ExerciseFiles *files = &edited->usable.files;
    const ExerciseFile *file = exercise_file_with_role(files, ROLE_SOLUTION);
    if (!file || exercise_needs_other_language(&edited->usable, language_of_file(file->name)))
        return;
    Setup *setup = setup_new();
    const Source *source = exercise_file_source(files, file, options_of(edited)->encoding, &setup->diagnostics);
    Tree *tree = source ? check_compile_solution(&edited->usable, source, default_check_options, setup) : NULL;
    if (tree && tree->memory == 0) {
        setup_free(setup);
        return;
    }
    edited->solution = setup;
    bool is_sound = !setup->diagnostics.errors;
    if (!is_sound)
        diagnostics_append(&edited->problems, &setup->diagnostics);
    edited->checker = is_sound ? checker_new(&edited->usable, default_check_options, &edited->problems) : NULL;
    edited->check = edited->checker ? check_start(edited->checker, setup, tree) : NULL;
    edited->checking = edited->check != NULL;
    if (edited->checking && edited->hidden.tasks.count > 0)
        edited->hidden_check =
            check_start(checker_new(&edited->hidden, default_check_options, &edited->problems), setup, tree);
}

void edited_close(EditedExercise *edited)
{
    setup_free(edited->solution);
    arena_free(edited->problems.arena);
}

static Exercise read_whole(EditedExercise *edited)
{
    ExerciseFiles files = {.name = file_base_name(edited->folder), .folder = ""};
    exercise_files_read(edited->folder, &files, &edited->problems);
    if (edited->open)
        take_typing(edited, &files, edited->problems.arena);
    return exercise_of_files(files, (ExerciseOptions){.with_goals = true}, &default_run_options, &edited->problems);
}

/* What else is wrong in its folder is not the pattern's concern, and C is never run just for a look. */
static Exercise read_for_pattern(EditedExercise *edited)
{
    Arena *arena = edited->problems.arena;
    const RunOptions *options = edited->only_pattern;
    const Source *source = source_load(options->world, options->encoding, &edited->problems);
    const Pattern *pattern = source ? pattern_read(source, &edited->problems) : NULL;
    ExerciseFiles all = {0};
    exercise_files_read(edited->folder, &all, &(Diagnostics){.arena = arena});
    Exercise exercise = {.files = all};
    exercise.files.list = (ZipMembers){0};
    if (!pattern)
        return exercise;
    ARRAY_EACH (const ExerciseFile, file, all.list) {
        FileRole role = exercise_file_role(&all, file->name);
        if (role == ROLE_SETTINGS || role == ROLE_SOLUTION)
            ARRAY_PUSH(arena, exercise.files.list, *file);
    }
    ExerciseOptions wanted = {.for_robotin = pattern_has_lights(pattern)};
    if (exercise_file_with_role(&exercise.files, ROLE_SOLUTION))
        exercise = exercise_of_files(exercise.files, wanted, options, &edited->problems);
    ARRAY_PUSH(arena, exercise.patterns,
               (ExercisePattern){file_base_name(options->world), options->world, pattern, source});
    return exercise;
}

void edited_read(EditedExercise *edited)
{
    edited_close(edited);
    Arena *arena = arena_new();
    *edited = (EditedExercise){edited->folder,
                               edited->open,
                               edited->only_pattern,
                               {.arena = arena},
                               .readings = edited->readings + 1,
                               .stamp = stamp_of(edited)};
    edited->exercise = edited->only_pattern ? read_for_pattern(edited) : read_whole(edited);
    edited->usable = usable_part(arena, &edited->exercise);
    if (!edited->only_pattern)
        edited->hidden = hidden_part(arena, &edited->usable);
    start_check(edited);
}

bool edited_work(EditedExercise *edited)
{
    if (edited->open && text_hash(kept_file_text(edited->open)) != edited->open_hash)
        edited_read(edited);
    if (edited->hidden_check && !check_continue(edited->hidden_check, SLICE_SECONDS))
        return true;
    edited->checking = edited->checking && !check_continue(edited->check, SLICE_SECONDS);
    return edited->checking;
}

const Finding *edited_finding(const EditedExercise *edited, const char *name)
{
    const Check *check = edited_is_hidden(edited, name) ? edited->hidden_check : edited->check;
    for (int i = 0; check && i < check->done; i++)
        if (strcmp(check->findings[i].name, name) == 0)
            return &check->findings[i];
    return NULL;
}

static const Task *task_named(const Exercise *exercise, const char *name)
{
    ARRAY_EACH (const Task, task, exercise->tasks)
        if (name && strcmp(task->name, name) == 0)
            return task;
    return NULL;
}

const Task *edited_task(const EditedExercise *edited, const char *name)
{
    return task_named(edited_is_hidden(edited, name) ? &edited->hidden : &edited->usable, name);
}

bool edited_is_hidden(const EditedExercise *edited, const char *name)
{
    return task_named(&edited->hidden, name) != NULL;
}

static const char *stem_of(const EditedExercise *edited, Arena *arena, const char *name)
{
    const char *stem = exercise_file_stem(arena, name);
    return edited_is_hidden(edited, name) ? exercise_file_stem(arena, stem) : stem;
}

const char *edited_label(const EditedExercise *edited, Arena *arena, const char *name)
{
    const char *stem = stem_of(edited, arena, name);
    return edited_is_hidden(edited, name) ? arena_printf(arena, _("%s (hidden)"), stem) : stem;
}

/* Its world, with a '?' for each square that its file ignores. */
static World *ignored_in(Arena *arena, const Task *task)
{
    World *world = world_copy(arena, task->world);
    goal_ignore_squares(world, task->source);
    return world;
}

const char *task_plain_text(Arena *arena, const Task *task)
{
    /* The task's own world may have its mode from the settings. */
    const World *world = world_read(task->source, task->world->language, &(Diagnostics){.arena = arena});
    return world_text_ignoring(arena, world_text(arena, world), ignored_in(arena, task));
}

const char *edited_doubt_pattern(const EditedExercise *edited, const char *name, const Pattern *pattern)
{
    const Exercise *exercise = &edited->usable;
    bool all_are_rooms = exercise->tasks.count > 0;
    bool is_drawn = edited_is_hidden(edited, name);
    bool some_ignore = false;
    ARRAY_EACH (const Task, task, exercise->tasks) {
        all_are_rooms &= MIN(task->world->width, task->world->height) > 1;
        some_ignore |= task->goals.count > 0 && world_count(task->goals.items[0], SQUARE_ANY) > 0;
    }
    if (some_ignore && exercise->settings.checks.marks && !pattern_ignores_squares(pattern))
        return _("Goals on show have squares marked ?, but here every square is checked.");
    if (all_are_rooms && !is_drawn && pattern_shortest_side(pattern) == 1 && !pattern_has_lights(pattern))
        return _("This has worlds one square wide, and pupils see none. Are those goals what your statement asks for? "
                 "If not, raise the least size.");
    return NULL;
}

const char *edited_note_last_square(const EditedExercise *edited)
{
    if (edited->exercise.language != KAREL_LANGUAGE_KAREL || !edited->exercise.settings.checks.square)
        return NULL;
    return _("The robot must also end where your solution leaves him, and pupils are told so. If that does not "
             "matter, switch it off under Requirements.");
}

bool finding_gives_goal(const Finding *finding)
{
    return finding->passed || finding->outcome == OUTCOME_WRONG_WORLD;
}

const Diagnostic *edited_error_in(const EditedExercise *edited, const char *name)
{
    ARRAY_EACH (Diagnostic *, each, edited->problems.list) {
        const Source *source = (*each)->span.source;
        if ((*each)->severity == SEVERITY_ERROR && source && strcmp(file_base_name(source->name), name) == 0)
            return *each;
    }
    return NULL;
}

const char *edited_file_name(const EditedExercise *edited, Arena *arena, FileRole role)
{
    const Exercise *exercise = &edited->exercise;
    const ProgramLanguage *language = exercise_language(exercise);
    const ExerciseFile *file = role == ROLE_START ? exercise_start_file(&exercise->files, language)
                                                  : exercise_file_with_role(&exercise->files, role);
    if (file)
        return arena_text(arena, file->name);
    if (role == ROLE_SETTINGS)
        return SETTINGS_FILE;
    return arena_printf(arena, "%s.%s", role == ROLE_START ? "start" : "solution", language->id);
}

/* Reads the exercise again, and words the cause in errno if there is a path that failed. */
static const char *conclude(EditedExercise *edited, const char *failed)
{
    Arena *scratch = arena_new();
    const char *failure = failed ? cannot_save(scratch, failed) : NULL;
    edited_read(edited);
    failure = arena_text(edited->problems.arena, failure);
    arena_free(scratch);
    return failure;
}

/* Returns NULL, or the path that failed. Whatever is removed at one time gets a folder of its own. */
static const char *move_away(const EditedExercise *edited, const char *name, bool only_goals)
{
    Arena *arena = edited->problems.arena;
    const ExerciseFiles *files = &edited->exercise.files;
    const char *stem = exercise_file_stem(arena, name);
    const char *removed = arena_printf(arena, "%s" REMOVED_FOLDER "/", files->folder);
    const char *folder = file_free_name(arena, (NumberedNames){removed, "%d", "", .first = 1});
    ARRAY_EACH (const ExerciseFile, file, files->list) {
        bool is_its_goal = exercise_file_role(files, name) == ROLE_WORLD &&
                           exercise_file_role(files, file->name) == ROLE_GOAL &&
                           strcasecmp(exercise_file_stem(arena, file->name), stem) == 0;
        const char *to = folder_path(arena, folder, file->name);
        bool goes = is_its_goal || (!only_goals && strcmp(file->name, name) == 0);
        if (goes && !(folder_make(folder) && folder_rename(exercise_file_path(arena, files, file->name), to)))
            return to;
    }
    return NULL;
}

const char *edited_remove(EditedExercise *edited, const char *name)
{
    return conclude(edited, move_away(edited, name, false));
}

bool task_follows_solution(Arena *arena, const Task *task)
{
    const char *path = task_goal_path(arena, task);
    Bytes old = read_bytes(arena, path);
    return old.start ? seal_is_intact(OUTPUT_WORLD, old) : !file_exists(path) && task->goals.count == 0;
}

/* Returns NULL, or the path that failed. */
static const char *write_goal(const EditedExercise *edited, const Task *task, const char *text)
{
    Arena *arena = edited->problems.arena;
    const char *path = task_goal_path(arena, task);
    Bytes goal = seal_add(arena, OUTPUT_WORLD, text_bytes(text));
    if (!task_follows_solution(arena, task) || bytes_are_equal(read_bytes(arena, path), goal))
        return NULL;
    return file_save(path, goal.start, goal.size, false) ? NULL : path;
}

const char *edited_write_goals(EditedExercise *edited, bool all)
{
    const char *failed = NULL;
    long long readings = edited->readings;
    /* Robotín's goal is his lights, even while a new board has none. */
    bool needs_goals = edited->check && edited->usable.language == KAREL_LANGUAGE_KAREL;
    for (int i = 0; needs_goals && i < edited->usable.tasks.count && !failed; i++) {
        Task *task = &edited->usable.tasks.items[i];
        while (edited->check->done <= i)
            check_continue(edited->check, 0);
        const Finding *finding = &edited->check->findings[i];
        const char *text = NULL;
        if (finding_gives_goal(finding))
            text = goal_text_of(edited->problems.arena, task, finding, edited->usable.settings.checks);
        bool meets_a_goal = finding->passed && task->goals.count > 0;
        if (text && all && !meets_a_goal) {
            failed = move_away(edited, task->name, true);
            task->goals.count = 0;
        }
        if (text && !failed)
            failed = write_goal(edited, task, text);
    }
    const char *failure = failed || stamp_of(edited) != edited->stamp ? conclude(edited, failed) : NULL;
    edited->goals_are_written = failed || edited->readings == readings;
    return failure;
}

/* Goals are made only from what is on the disk, and as soon as it is, so that the folder holds together after a kill.
 */
static bool goals_are_due(const EditedExercise *edited)
{
    if (edited->only_pattern || edited->goals_are_written)
        return false;
    if (!edited->check || edited->check->done < edited->usable.tasks.count)
        return false;
    const KeptFile *open = edited->open;
    if (!open)
        return true;
    return edited->open_hash == (open->version->source ? open->version->hash : open->base);
}

bool edited_look(EditedExercise *edited)
{
    bool changed = false;
    if (system_seconds() >= edited->next_look) {
        changed = stamp_of(edited) != edited->stamp;
        if (changed)
            edited_read(edited);
        edited->next_look = system_seconds() + SECONDS_BETWEEN_LOOKS;
    }
    if (!goals_are_due(edited))
        return changed;
    long long readings = edited->readings;
    edited_write_goals(edited, false); /* A failure is told when the step is left. */
    return changed || edited->readings != readings;
}

/* A hidden world keeps its number from the worlds on show. */
static bool is_free(void *arena, const char *path)
{
    return !file_exists(path) && !file_exists(with_ending(arena, path, HIDDEN_ENDING));
}

const char *edited_add(EditedExercise *edited, Arena *arena, const char *stem, const char *ending, const char *text,
                       const char **name)
{
    const char *path = file_free_name(
        arena, (NumberedNames){folder_path(arena, edited->folder, stem), "-%d", ending, 1, is_free, arena});
    *name = file_base_name(path);
    return conclude(edited, file_save(path, text, strlen(text), false) ? NULL : path);
}

const char *edited_toggle_hidden(EditedExercise *edited, Arena *arena, const char **name)
{
    const Task *task = edited_task(edited, *name);
    if (!task)
        return NULL;
    const char *stem = folder_path(arena, edited->folder, stem_of(edited, arena, *name));
    const char *ending = edited_is_hidden(edited, *name) ? ".txt" : HIDDEN_ENDING;
    const char *path = file_free_name(arena, (NumberedNames){stem, "-%d", ending, .first = 0});
    const char *text = task_plain_text(arena, task);
    if (!file_save(path, text, strlen(text), false))
        return conclude(edited, path);
    *name = file_base_name(path);
    return conclude(edited, move_away(edited, task->name, false));
}

const char *edited_toggle_ignored(EditedExercise *edited, const Task *task, Point square)
{
    Arena *arena = edited->problems.arena;
    World *ignored = ignored_in(arena, task);
    if (!world_contains(ignored, square) || *world_at(ignored, square) == KAREL_WALL)
        return NULL;
    *world_at(ignored, square) = *world_at(ignored, square) == SQUARE_ANY ? 0 : SQUARE_ANY;
    const char *text = world_text_ignoring(arena, task->source->text, ignored);
    return conclude(edited, source_save(task->path, text, task->source, NULL) ? NULL : task->path);
}
