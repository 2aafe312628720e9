/* An exercise that is being made. It knows nothing of drawing.
 *
 * Its folder is the truth: each change goes into a file, and the exercise is then read again and its solution tried
 * again. Only the file that is being edited may be ahead of the disk. The goals that are made here carry a seal, so
 * they can follow the solution, while a goal that somebody wrote or edited stays as it is. */
#ifndef EDITED_EXERCISE_H
#define EDITED_EXERCISE_H

#include "runtime/view/keep/kept_file.h"
#include "tools/school/exercise/check.h"

typedef struct {
    const char *folder;
    KeptFile *open; /* the one being edited, or NULL. Whoever opens it sets this */

    /* NULL; or only the pattern that is their world is read, with the solutions and the settings beside it. Then no
     * file is ever written. */
    const RunOptions *only_pattern;

    /* From the last reading. They live in the arena of the problems. */
    Diagnostics problems;
    Exercise exercise;
    Exercise usable; /* less the worlds and patterns that have errors */
    Exercise hidden; /* has only the hidden worlds, as tasks with no goals */
    Setup *solution; /* NULL if there is none to run */
    Checker *checker;
    Check *check;        /* of the solution; NULL without one, and after errors in any */
    Check *hidden_check; /* likewise. It shows what the solution leaves there, which that of a pattern does not */
    bool checking;

    long long readings;
    unsigned long long open_hash; /* of the open file's text, as it was read */
    bool goals_are_written;       /* or that was tried */
    unsigned long long stamp;
    double next_look;
} EditedExercise;

void edited_read(EditedExercise *edited);
void edited_close(EditedExercise *edited);

/* Follows the typing, and works on the check for a moment. Returns whether there is more to do. */
bool edited_work(EditedExercise *edited);

/* Reads it again if another program has changed the folder, and has the goals follow whatever is saved. Returns whether
 * there is anything new to show. */
bool edited_look(EditedExercise *edited);

/* NULL until the solution has been tried in the world or pattern of that name. */
const Finding *edited_finding(const EditedExercise *edited, const char *name);

/* The world of that name, on show or hidden; NULL if there is none, or it has errors. */
const Task *edited_task(const EditedExercise *edited, const char *name);
bool edited_is_hidden(const EditedExercise *edited, const char *name);

/* A file's name as a teacher knows it. */
const char *edited_label(const EditedExercise *edited, Arena *arena, const char *name);

/* False if somebody wrote or edited its goal. */
bool task_follows_solution(Arena *arena, const Task *task);

/* As a free world with no goals, which is a pattern too. */
const char *task_plain_text(Arena *arena, const Task *task);

/* A sentence on how the pattern asks for more than the worlds on show do, or NULL. */
const char *edited_doubt_pattern(const EditedExercise *edited, const char *name, const Pattern *pattern);

/* A sentence if goals ask for the solution's last square, or NULL. */
const char *edited_note_last_square(const EditedExercise *edited);

/* Whether the solution ran to its end there, be the present goal what it may. */
bool finding_gives_goal(const Finding *finding);

/* The first error in the file of that name, or NULL. */
const Diagnostic *edited_error_in(const EditedExercise *edited, const char *name);

/* The file with that role, or the one that is to have it: for the settings, the solution or the starting text. */
const char *edited_file_name(const EditedExercise *edited, Arena *arena, FileRole role);

/* Makes the goals follow the solution. With `all`, those that it does not meet are removed first.
 * Returns NULL, or a sentence on what went wrong, which lasts until the next reading. */
const char *edited_write_goals(EditedExercise *edited, bool all);

/* The name is the stem, a free number and the ending. Returns as edited_write_goals does. */
const char *edited_add(EditedExercise *edited, Arena *arena, const char *stem, const char *ending, const char *text,
                       const char **name);

/* Hides a world on show, or shows a hidden one, and gives its new name. Returns as edited_write_goals does. */
const char *edited_toggle_hidden(EditedExercise *edited, Arena *arena, const char **name);

/* Makes a square of the goal a '?', or undoes that. Returns as edited_write_goals does. */
const char *edited_toggle_ignored(EditedExercise *edited, const Task *task, Point square);

/* Moves a pattern, or a world with its goals, into the folder REMOVED_FOLDER inside. Returns as edited_write_goals
 * does. */
#define REMOVED_FOLDER "removed"
const char *edited_remove(EditedExercise *edited, const char *name);

#endif
