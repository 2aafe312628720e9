/* An exercise as a pupil works on it: its worlds as tabs, and its check. It knows nothing of drawing. */
#ifndef LESSON_H
#define LESSON_H

#include "tools/school/exercise/check.h"
#include "tools/studio/arrivals.h"
#include "tools/studio/pupil.h"
#include "tools/studio/work.h"

typedef enum { TICK_NONE, TICK_RIGHT, TICK_WRONG } Tick;

typedef struct {
    const World *world;
    Goals goals;
    Tick tick;
} Tab;

/* Only one that is to be written has a file, and a check. */
typedef enum { LESSON_TO_WRITE, LESSON_TO_PREDICT, LESSON_TO_WATCH } LessonKind;

typedef struct {
    Arena *arena;
    LessonKind kind;
    Exercise exercise;
    const char *path;   /* as for exercise_load() */
    const char *name;   /* of the pupil's file for it, less the ending */
    const char *ending; /* of that file */
    const char *id;     /* in the progress */
    int number;         /* of a level in its track, from 1; else 0 */
    Levels course;
    const Level *level; /* or a chapter's example; else NULL */
    const Look *look;   /* of its chapter; or NULL */
    Texts cards;        /* that the course has taught so far, with its own first */
    Arrivals arrivals;
    ARRAY(Tab) tabs; /* the exercise's worlds, then those that were added */
    int tab;
    int first_task; /* it has changed places with the first tab */

    bool is_answer; /* the program is the pupil's own for it, which earns stars */
    KeptPlace kept; /* of that program's passes */

    Checker *checker;
    Setup *checked;
    Check *check; /* the latest, or NULL */
    bool checking;
    const Finding *failure;    /* of a check that is over; its tab is the open one */
    bool met_memory, met_time; /* by any right program so far, for the shortest is seldom the quickest */
} Lesson;

/* It lives in the diagnostics' arena. NULL after errors. */
Lesson *lesson_open(const Work *work, Diagnostics *diagnostics);

/* For working on the pupil's answer. It keeps a copy of a hand-out. Another one of that name is renamed, with its
 * programs and its stars, so call this before the program is opened. The cause of failure is in errno. */
bool lesson_take_up(Lesson *lesson, Pupil *pupil);

/* In place of that, for any other program. */
void lesson_take_other_file(Lesson *lesson, const Pupil *pupil, const char *path);

/* Of the pupil's program for it. */
const char *lesson_answer_path(const Lesson *lesson, const Pupil *pupil);

/* What the program starts from, which may be "". The course's are in the pupil's tongue. */
const char *lesson_start_text(const Lesson *lesson);

/* Again, after a change of language. */
void lesson_read_cards(Lesson *lesson);

/* Whether one of its cards has that in it. With no cards, all is taught. */
bool lesson_has_taught(const Lesson *lesson, const char *part);

/* The task to show first. The first by name may be an odd case, such as a world with nothing to do. */
int most_telling_task(const Exercise *exercise);

/* With the level's number. */
const char *lesson_title(const Lesson *lesson, Arena *arena);

/* Opens the tab with that world, which is copied if it is new. */
void lesson_show_world(Lesson *lesson, const World *world, Goals goals);

/* Takes over a setup that has no errors. False after errors in the exercise. */
bool lesson_start_check(Lesson *lesson, Setup *setup, Tree *tree, Diagnostics *diagnostics);

/* Works for about so many seconds, and returns true when the check has just ended. */
bool lesson_check(Lesson *lesson, double seconds);

/* After a check that was right: keeps its program. The cause of failure is in errno. */
bool lesson_keep_program(Lesson *lesson, const Pupil *pupil, const char *text);

/* After a check that was right: notes the pars that it met, and an answer's stars. The cause of failure is in errno. */
bool lesson_award(Lesson *lesson, Pupil *pupil);
int lesson_stars(const Lesson *lesson);

/* For when the program changes, or the lesson is left: drops the check and the ticks. */
void lesson_forget_check(Lesson *lesson);

#endif
