/* The files of an exercise, in memory. They come from a folder, a single world, a zip or the built-in course, and
 * nothing that is built on them looks at the disk again. */
#ifndef EXERCISE_FILES_H
#define EXERCISE_FILES_H

#include "runtime/os/files.h"
#include "runtime/text/diagnostics.h"
#include "tools/school/archive/zip.h"

#define SETTINGS_FILE "exercise.ini"
#define README_FILE "README.md"
#define HAND_OUT_PAGE "statement.html"

typedef ZipMember ExerciseFile; /* its name has no folder in it */

typedef struct {
    const char *name;   /* of the exercise: its folder's, its zip's, or its single world's without the ending */
    const char *folder; /* what stands before a file's name in its path: "", or something that ends in '/' */
    const char *world;  /* the name of the single world, or NULL */
    bool on_disk;       /* those paths are real ones, and not inside a zip or the course */
    ZipMembers list;    /* by name, with 2 before 10 */
} ExerciseFiles;

typedef enum {
    ROLE_NONE,
    ROLE_WORLD,
    ROLE_GOAL,
    ROLE_PATTERN,
    ROLE_SOLUTION,
    ROLE_START, /* the text that a pupil begins with */
    ROLE_SETTINGS,
    ROLE_README,
    ROLE_PAGE,     /* which shows that this is a hand-out */
    ROLE_MISNAMED, /* nearly the name of settings or of a pattern */
} FileRole;

FileRole exercise_file_role(const ExerciseFiles *files, const char *name);

/* Without its ending, and for NAME.goal.txt or NAME.goal2.txt without the word "goal" too. */
const char *exercise_file_stem(Arena *arena, const char *name);

/* The path is a folder, a zip, a world, or the settings file of a folder or a world. */
bool exercise_files_read(const char *path, ExerciseFiles *files, Diagnostics *diagnostics);

/* Takes from the members those in the folder, which is "" or ends in '/'. Of a single world, it takes only its own. */
void exercise_files_take(Arena *arena, ExerciseFiles *files, ZipMembers members, const char *folder);

/* The first with that role, or NULL. */
const ExerciseFile *exercise_file_with_role(const ExerciseFiles *files, FileRole role);

const char *exercise_file_path(Arena *arena, const ExerciseFiles *files, const char *name);

/* NULL after an error. */
const Source *exercise_file_source(const ExerciseFiles *files, const ExerciseFile *file, const char *encoding,
                                   Diagnostics *diagnostics);

#endif
