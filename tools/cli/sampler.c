#include "tools/cli/sampler.h"

#include "compiler/compile.h"
#include "runtime/text/decode.h"
#include "tools/school/exercise/check.h"

bool is_pattern_file(const char *path)
{
    return path && (file_has_ending(path, PATTERN_ENDING) || file_has_ending(path, PATTERN_ENDING ".txt"));
}

/* The solutions and the settings in the pattern's folder. What else is wrong there is not the pattern's concern,
 * and C is never run just for a look. */
static ExerciseFiles files_beside(Sampler *sampler)
{
    Arena *arena = sampler->diagnostics.arena;
    const char *path = sampler->options->world;
    ExerciseFiles all = {0};
    const char *folder = file_folder_prefix(arena, path);
    exercise_files_read(*folder ? folder : ".", &all, &(Diagnostics){.arena = arena});
    ExerciseFiles files = all;
    files.list = (ZipMembers){0};
    ARRAY_EACH (const ExerciseFile, file, all.list) {
        FileRole role = exercise_file_role(&all, file->name);
        if ((role == ROLE_SOLUTION && !is_c_file(file->name)) || role == ROLE_SETTINGS) {
            ARRAY_PUSH(arena, files.list, *file);
            ARRAY_PUSH(arena, sampler->inputs, exercise_file_path(arena, &all, file->name));
        }
    }
    return files;
}

static TrialRules rules_beside(Sampler *sampler, const Pattern *pattern, ExerciseFiles files)
{
    Diagnostics *diagnostics = &sampler->diagnostics;
    if (!exercise_file_with_role(&files, ROLE_SOLUTION))
        return (TrialRules){0};
    Exercise *exercise = ARENA_NEW(diagnostics->arena, Exercise, 1);
    *exercise = exercise_of_files(files, (ExerciseOptions){.for_robotin = pattern_has_lights(pattern)},
                                  sampler->options, diagnostics);
    const char *path = sampler->options->world;
    ARRAY_PUSH(diagnostics->arena, exercise->patterns, (ExercisePattern){file_base_name(path), path, pattern});
    const Checker *checker = diagnostics->errors ? NULL : checker_new(exercise, default_check_options, diagnostics);
    return checker ? checker_rules(checker) : (TrialRules){0};
}

static unsigned long long stamp_of(Paths paths)
{
    unsigned long long stamp = 0;
    ARRAY_EACH (const char *, path, paths)
        stamp += file_stamp(*path);
    return stamp;
}

Sampler sampler_load(const RunOptions *options)
{
    Sampler sampler = {options, .diagnostics.arena = arena_new()};
    Diagnostics *diagnostics = &sampler.diagnostics;
    ARRAY_PUSH(diagnostics->arena, sampler.inputs, options->world);
    ExerciseFiles files = files_beside(&sampler);
    sampler.stamp = stamp_of(sampler.inputs);
    const Source *source = source_load(options->world, options->encoding, diagnostics);
    const Pattern *pattern = source ? pattern_read(source, diagnostics) : NULL;
    if (pattern)
        sampler.samples = samples_new(diagnostics->arena, pattern, rules_beside(&sampler, pattern, files));
    return sampler;
}

bool sampler_is_stale(const Sampler *sampler)
{
    return stamp_of(sampler->inputs) != sampler->stamp;
}
