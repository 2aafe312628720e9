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

Exercise exercise_load(const char *path, ExerciseOptions wanted, const RunOptions *options, Diagnostics *diagnostics)
{
    const Level *level = level_named(diagnostics->arena, path);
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
    RunOptions for_files = *options;
    for_files.encoding = level ? NULL : options->encoding;
    if (wanted.with_goals && !level)
        goals_follow_solution(&files, options, diagnostics);
    return exercise_of_files(files, wanted, &for_files, diagnostics);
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
