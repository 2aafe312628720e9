/* Grades in the user's language: what the table, the workbook, the pages and the studio all say of them. */
#ifndef GRADE_MARKS_H
#define GRADE_MARKS_H

#include "tools/school/grade/grade.h"

#include <limits.h>

/* Where a column stands. CSV has some before those of the worlds, and some after. */
typedef enum {
    IN_TABLE = 1,
    IN_REPORT = 2, /* the workbook, the overview and the pupil's page */
    IN_CSV_START = 4,
    IN_CSV_END = 8,
} ColumnPlace;

typedef struct {
    const char *text; /* for people; "" where there is nothing */
    double number;
    bool is_number;
} MarkCell;

MarkCell count_cell(Arena *arena, long long count);

/* To add one, write a function for its cell, and add a row to all_columns in marks.c. */
typedef struct {
    const char *name; /* as in CSV. Translated, it is the heading */
    int places;
    MarkCell (*cell)(Arena *arena, const Grades *grades, const Entry *entry);
    const char *(*heading)(Arena *arena, const Grades *grades, const char *name); /* NULL for the name alone */
} MarkColumn;

typedef ARRAY(MarkColumn) MarkColumns;

MarkColumns mark_columns(Arena *arena, const Grades *grades, ColumnPlace place);
const char *mark_heading(Arena *arena, const Grades *grades, const MarkColumn *column);

/* "hit a wall (line 2): Karel walked into a wall" */
const char *finding_in_words(Arena *arena, const Finding *finding);

#define SET_MARK_SIGN "*"

/* "7.5", with that sign if the teacher has set it; "" where there is none. */
const char *mark_in_words(Arena *arena, const Entry *entry);

const char *entry_why_ungraded(Arena *arena, const Entry *entry);

/* Why it is not graded, or has other points than its worlds would earn; and which kept program it is. */
Texts entry_reservations(Arena *arena, const Entry *entry);

/* Those, and its failures. They name nobody. */
Texts entry_verdicts(Arena *arena, const Entry *entry);

/* For the teacher: what calls for attention, and then the rest of those. */
Texts entry_notes(Arena *arena, const Entry *entry);

/* What it means to pass that pattern: "right in all 4,096 worlds". NULL if nobody did, or for a world on show. */
const char *pattern_pass_in_words(const Grades *grades, int check);

/* That the pupil handed in other programs too, or NULL. */
const char *entry_among_several(Arena *arena, const Entry *entry);

/* Other pupils' programs that are the same apart from names, comments and layout, up to so many. */
Entries entry_same_as(Arena *arena, const Entry *entry, int most);

/* The first few of those by name, or NULL. */
const char *entry_same_as_text(Arena *arena, const Grades *grades, const Entry *entry);

/* Goes with any list of those. */
const char *same_as_caution(void);

/* The pupil, or the file where no more is known; safe to show. */
const char *entry_label(Arena *arena, const Grades *grades, const Entry *entry);
const char *label_heading(const Grades *grades);

/* Programs made the same mistake if they first fail on the same world or pattern, in the same way; or if they pass
 * everywhere and lack the same. All those that cannot be run make one group. */
typedef struct {
    const char *title;
    Entries entries;
    const Grades *grades;
    const Entry *example;   /* the shortest of them */
    const Finding *finding; /* its first failure, with the line and, unless it never ran, the worlds; or NULL */
} Mistake;

typedef ARRAY(Mistake) Mistakes;

/* The commonest first. */
Mistakes mistakes_of(Arena *arena, const Grades *grades);

/* How many programs ran, and failed on that world or pattern. */
int grades_beaten_by(const Grades *grades, int check);

/* attention.c: what a teacher should look at, in a row and in the whole. */
Texts entry_attention(Arena *arena, const Entry *entry);
Texts grades_attention(Arena *arena, const Grades *grades);

/* How many of both there are, less the rows that the teacher has decided. */
int grades_attention_count(Arena *arena, const Grades *grades);

/* What the teacher has decided, as the pupil may read it. */
Texts entry_choices(Arena *arena, const Entry *entry);

/* It fails, but has ended well wherever it has run. */
bool entry_may_be_solution(const Entry *entry);

/* contest.c: the score of a right program. C has no memory to count. */
#define NO_SCORE LLONG_MAX
long long entry_score(const Entry *entry, Ranking by);

/* Less than 0 if the one ranks higher. */
int entries_compare(const Entry *one, const Entry *other, Ranking by);

/* Unless it is no contest. */
void contest_rank(Arena *arena, Grades *grades);

/* The board with lights that is all it asks for, so that the solver's answer is a right one; or NULL. */
const World *exercise_board(const Exercise *exercise);

/* What is said of an exercise that has none. */
const char *solver_needs_board(void);

/* For an exercise that has one. */
SolveJob contest_solve_job(Grades *grades, long long max_steps);

/* The solver's score, if it has found a program. */
long long contest_best(const Grades *grades);

/* What the solver has found, and whether that is proved. */
const char *contest_in_words(Arena *arena, const Grades *grades);

#endif
