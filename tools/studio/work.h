/* What is to be worked on, and how loose files are sorted into that. */
#ifndef WORK_H
#define WORK_H

#include "tools/school/exercise/exercise.h"

typedef struct {
    const char *program;  /* it need not exist. With none, it is the pupil's file for the exercise, or a new one */
    const char *exercise; /* as for exercise_load(); or NULL */
    bool is_level;        /* the exercise is the course's, even if a file has that name */
    bool is_example;      /* it is a chapter's example, or has these files: */
    const ExerciseFiles *example;
    RunOptions options; /* the files of the world and its goals, the encoding, the limits and the speed */
    FrontOptions front;
    bool plays;
} Work;

Work work_new(void);

/* Takes a program, a world, goals and an exercise, in any order. Returns NULL, or the first path that is one too many.
 */
const char *work_take_files(Work *work, Arena *arena, Paths paths);

/* What is said of that path. */
const char *one_file_too_many(void);

/* NAME.txt is the world of NAME.karel, where the work has no other. */
void work_find_world(Work *work, Arena *arena);

/* How to parse its program, whose language its world may show. */
FrontOptions work_front(const Work *work, Arena *arena);

/* The same path with another ending, which may be "". */
const char *with_ending(Arena *arena, const char *path, const char *ending);

#endif
