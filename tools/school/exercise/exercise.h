/* An exercise: worlds on show with their goals, patterns with the solutions that give their goals, and settings.
 * All of it lives in the arena of the diagnostics that it was read with. */
#ifndef EXERCISE_H
#define EXERCISE_H

#include "compiler/front/front.h"
#include "runtime/run/setup.h"
#include "tools/school/exercise/files.h"
#include "tools/school/exercise/settings.h"
#include "tools/school/pattern/pattern.h"

/* A world on show. */
typedef struct {
    const char *name, *path; /* of its file */
    const Source *source;
    const World *world; /* NULL after an error */
    Goals goals;
} Task;

typedef struct {
    const char *name, *path;
    const Pattern *pattern; /* NULL after an error */
} ExercisePattern;

typedef struct {
    ExerciseFiles files;       /* files.name is the exercise's name */
    ExerciseSettings settings; /* where it gives no pars, those of a single board */
    Language language;
    ARRAY(Task) tasks;
    ARRAY(ExercisePattern) patterns;
    const char *encoding, *readme; /* or NULL */
    Paths paths;                   /* of its files on the disk, less the solutions */
} Exercise;

/* What its answers are written in. */
static inline const ProgramLanguage *exercise_language(const Exercise *exercise)
{
    return exercise->settings.language ? exercise->settings.language : &program_languages[exercise->language];
}

typedef struct {
    bool with_goals;  /* else they are neither read nor missed */
    bool for_robotin; /* even if it has no lights */
} ExerciseOptions;

/* The path is a folder, a zip, a world or a settings file; or, if there is no such file, a level of the course. Of the
 * options, the encoding and the mode count. With errors, the exercise has whatever could be read. */
Exercise exercise_load(const char *path, ExerciseOptions wanted, const RunOptions *options, Diagnostics *diagnostics);
Exercise exercise_of_files(ExerciseFiles files, ExerciseOptions wanted, const RunOptions *options,
                           Diagnostics *diagnostics);

/* A goal that the studio has made, and nobody has edited, is whatever the solution leaves. A kill or another editor can
 * leave its file behind, so exercise_load() has it put right in memory, with a warning. */
void goals_follow_solution(ExerciseFiles *files, const RunOptions *options, Diagnostics *diagnostics);

/* Whether the path is meant as an exercise, and not as a world to run in: any of the above but a world. */
bool exercise_is_named_by(const char *path);

/* In the language that the messages have now. The title is at least the exercise's name, and the statement "". */
const char *exercise_title(const Exercise *exercise);
const char *exercise_statement(const Exercise *exercise);
Texts exercise_hints(const Exercise *exercise);

/* What a pupil begins with in C: start-cs.c or the like for the language that the messages have now, else start.c; or
 * NULL. */
const char *exercise_start_text(Arena *arena, const Exercise *exercise);

/* How to parse a program for this exercise, given how the user asked. */
FrontOptions exercise_front(const Exercise *exercise, FrontOptions asked);

/* Says so if the exercise asks for a language that this is not, whichever robot it drives; else NULL. */
const char *exercise_needs_other_language(const Exercise *exercise, const ProgramLanguage *language);

/* Why a program for this robot cannot be judged, or NULL. Robotín never crashes, so he would pass where Karel must
 * take care. */
const char *exercise_unfit_for(const Exercise *exercise, Language language);

/* Where a task's first goal belongs. */
const char *task_goal_path(Arena *arena, const Task *task);

/* What no output may replace: its files, and the path that it was loaded by. */
Paths exercise_inputs(Arena *arena, const Exercise *exercise, const char *path);

#endif
