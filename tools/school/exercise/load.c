/* From the path that a user gives to the exercise that it stands for. */
#include "tools/school/exercise/exercise.h"

static const Level *level_named(Arena *arena, const char *path)
{
    return file_exists(path) ? NULL : course_find(course_levels(arena), path);
}

static void suggest_level(const char *path, Diagnostics *diagnostics)
{
    Levels levels = course_levels(diagnostics->arena);
    Spelling spelling = {.typed = path};
    ARRAY_EACH (const Level, level, levels)
        spelling_consider(&spelling, level->name, level->name);
    report_suggestion(diagnostics, spelling.meant);
}

static Exercise load(const char *path, const Level *level, ExerciseOptions wanted, const RunOptions *options,
                     Diagnostics *diagnostics)
{
    ExerciseFiles files = level ? level->files : (ExerciseFiles){.name = path, .folder = ""};
    if (!level && !exercise_files_read(path, &files, diagnostics)) {
        if (!file_exists(path))
            suggest_level(path, diagnostics);
        files.list.count = 0;
    } else if (!exercise_file_with_role(&files, ROLE_WORLD)) {
        report_error(diagnostics, span_of_file(diagnostics->arena, path),
                     _("this folder has no worlds: their names end in .txt"));
        wanted.with_goals = false;
    }
    if (level && level_settings(diagnostics->arena, level).predicts)
        report_error(diagnostics, span_of_file(diagnostics->arena, path),
                     _("this level asks where the robot will end, so it takes no program: play it in the studio"));
    RunOptions for_files = *options;
    for_files.encoding = level ? NULL : options->encoding;
    if (wanted.with_goals && !level)
        goals_follow_solution(&files, options, diagnostics);
    return exercise_of_files(files, wanted, &for_files, diagnostics);
}

Exercise exercise_load(const char *path, ExerciseOptions wanted, const RunOptions *options, Diagnostics *diagnostics)
{
    return load(path, level_named(diagnostics->arena, path), wanted, options, diagnostics);
}

static bool has_world(Arena *arena, const ExerciseFiles *files)
{
    const ExerciseFile *file = exercise_file_with_role(files, ROLE_WORLD);
    if (!file || exercise_file_with_role(files, ROLE_SETTINGS) || exercise_file_with_role(files, ROLE_GOAL))
        return file;
    const Source *source = exercise_file_source(files, file, NULL, &(Diagnostics){.arena = arena});
    return source && front_is_world(source);
}

/* A folder or a zip with worlds, or a world with settings of its own. A hand-out beside its exercise is none. */
static bool is_exercise_in_term(Arena *arena, const char *path)
{
    bool is_zip = file_ends_in(path, ENDING_ZIP);
    bool is_single = file_kind(path) != FILE_FOLDER && !is_zip;
    ExerciseFiles files = {0};
    if (file_is_hidden(path) || (is_single && !file_ends_in(path, ENDING_TXT)) ||
        !exercise_files_read(path, &files, &(Diagnostics){.arena = arena}))
        return false;
    if (is_zip && file_kind(folder_path(arena, file_folder_prefix(arena, path), files.name)) == FILE_FOLDER)
        return false;
    return is_single ? exercise_file_with_role(&files, ROLE_SETTINGS) != NULL : has_world(arena, &files);
}

/* None if the folder is one exercise: it has settings, or a world without any. Notes in .txt files are no worlds. */
static Paths exercises_in(Arena *arena, const char *folder)
{
    Paths all = {0};
    Paths found = {0};
    if (file_kind(folder) != FILE_FOLDER || !folder_list(arena, folder, &all))
        return found;
    ARRAY_EACH (const char *, path, all) {
        FileRole role = exercise_file_role(&(ExerciseFiles){0}, file_base_name(*path));
        ExerciseFiles world = {0};
        if (is_exercise_in_term(arena, *path))
            ARRAY_PUSH(arena, found, *path);
        else if (role == ROLE_SETTINGS ||
                 (role == ROLE_WORLD && exercise_files_read(*path, &world, &(Diagnostics){.arena = arena}) &&
                  has_world(arena, &world)))
            return (Paths){0};
    }
    return found;
}

Exercises exercises_load(const char *path, ExerciseOptions wanted, const RunOptions *options, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    ARRAY(Exercise) all = {0};
    ExerciseFiles own = {0};
    exercise_files_read(path, &own, &(Diagnostics){.arena = arena});
    Paths paths = exercises_in(arena, own.on_disk && !own.world ? own.folder : path);
    ARRAY_EACH (const char *, each, paths) {
        int errors = diagnostics->errors;
        Exercise exercise = load(*each, NULL, wanted, options, diagnostics);
        exercise.is_unready = diagnostics->errors > errors;
        ARRAY_PUSH(arena, all, exercise);
    }
    if (all.count > 0)
        return (Exercises){all.items, all.count, own.name};
    /* The work folder may hold a folder named karel, which hides the track only if it is an exercise. */
    Levels levels = has_world(arena, &own) ? (Levels){0} : course_levels_to_write(arena);
    ARRAY_EACH (const Level, level, levels)
        if (strcasecmp(level->track, path) == 0)
            ARRAY_PUSH(arena, all, load(level->name, level, wanted, options, diagnostics));
    if (all.count > 0)
        return (Exercises){all.items, all.count, path};
    ARRAY_PUSH(arena, all, exercise_load(path, wanted, options, diagnostics));
    return (Exercises){all.items, .count = 1};
}

bool exercise_is_named_by(const char *path)
{
    if (file_exists(path))
        return file_kind(path) == FILE_FOLDER || file_ends_in(path, ENDING_ZIP | ENDING_INI);
    Arena *arena = arena_new();
    bool is_level = level_named(arena, path) != NULL;
    arena_free(arena);
    return is_level;
}
