/* The teacher's pages. Each function pushes one, or says why it cannot. Exercises are named as for exercise_load(). */
#ifndef TEACH_H
#define TEACH_H

#include "tools/school/grade/marks.h"
#include "tools/studio/studio.h"

/* The teacher's own exercises, and the levels that a class can be graded on. */
void teach_open(Studio *studio);

/* The page on which an exercise is made, in a folder. */
void maker_open(Studio *studio, const char *folder);

/* Whether the paths are a class's work: a folder or a zip that is no exercise, or several programs. */
bool marking_is_class(Paths paths);

/* Grades a class, writes its report and lists its mistakes. False, with nothing done, if the paths are no class's. */
bool marking_open(Studio *studio, const char *exercise, Paths paths);

/* Whether a page of marks has choices that only this browser's tab holds. */
bool marking_would_lose_choices(const Studio *studio);

/* Asks for the class first. The arena must last until the answer. */
void marking_choose_class(Studio *studio, const char *exercise, Arena *arena);

typedef enum { REVIEW_UNCHANGED, REVIEW_REPORT_AGAIN, REVIEW_GRADE_AGAIN } AfterReview;

/* The page of the teacher's choices, for a grading that is over. As it closes, the handler gets one of those. */
void review_open(Studio *studio, Grading *grading, Handler changed);

/* A graded program without its comments, and with the words of its pupil's name replaced. It does the same, and its
 * lines keep their numbers. */
const char *entry_anonymous_text(Arena *arena, const Entry *entry);

typedef struct {
    const char *title, *program;
    const ProgramLanguage *language;
    const World *world;
    Goals goals;
} Show;

/* Plays a program for others to watch. All of the show is copied. */
void projector_open(Studio *studio, const Show *show);

/* Plays its example where that fails, and names nobody. */
void projector_open_mistake(Studio *studio, const Mistake *mistake);

#endif
