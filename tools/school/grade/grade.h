/* Grading a class, in the background: other karelcs check the programs, and the caller never has to wait.
 *
 *     Grading *grading = grading_start(&(GradingRequest){{exercise, 1}, paths, .check = default_check_options});
 *     while (!grading_wait(grading, 0))
 *         draw(grading_progress(grading));
 *     const Grades *grades = grading_grades(grading);
 *     ...
 *     grading_free(grading);
 */
#ifndef GRADE_H
#define GRADE_H

#include "tools/school/grade/choices.h"
#include "tools/school/grade/credit.h"
#include "tools/solve/solve.h"

/* What a contest ranks the right programs by. */
typedef enum { UNRANKED, BY_MEMORY, BY_TIME } Ranking;

typedef struct {
    Exercises exercises;
    Paths paths;     /* of programs, folders and zips */
    Paths encodings; /* for the programs that are not UTF-8: each is read in the one that suits it best */
    CheckOptions check;
    int mode;           /* that the exercise was read with */
    FrontOptions front; /* as the user asked */
    Ranking ranking;
    double solver_seconds; /* for each board of a contest */
} GradingRequest;

/* Of a program's failures, only so many come with the world as it was left. */
enum { MOST_FAILURES_SHOWN = 3 };

typedef struct Entry Entry;
typedef ARRAY(const Entry *) Entries;

struct Entry {
    const Submission *submission;
    const HandedFile *file; /* the version that counts; NULL if there is none */
    const char *problem;    /* why it is not graded, or NULL. Each finding is then that error, and earns nothing */
    bool is_misread;        /* the problem may be its encoding */
    bool is_no_answer;      /* the problem is that it is no program for this exercise */
    const ProgramLanguage *language; /* of its text */
    Check check;
    Credit credit;
    const char *text, *tints; /* the program, or NULL */
    const char *fingerprint;  /* see answer.h */
    Entries same;             /* all with that fingerprint, in the order of the rows */
    int same_by_others;       /* how many of those are other pupils' */

    int rank; /* in a contest, from 1, if it is right and its pupil's best; else 0 */

    Choice choice;       /* the teacher's. A mark that is set stands in check.points */
    double own_points;   /* what karelc gave */
    bool is_by_accepted; /* it does better for a solution that the teacher has accepted */
};

static inline bool entry_has_points(const Entry *entry)
{
    return !entry->problem || entry->choice.is_set;
}

/* Whether it counts in place of the other, of a pupil's two for one exercise. */
bool entry_is_better(const Entry *entry, const Entry *best, Ranking ranking);

typedef struct {
    const Exercise *exercise;
    Class class;
    ARRAY(Entry) entries;  /* the rows */
    ARRAY(Entry) unchosen; /* as they were before the teacher's choices */
    bool has_set_mark;
    Choices lapsed, of_other_class;
    ZipMembers accepted;    /* further solutions */
    int checks;             /* the worlds on show and the patterns */
    int graded, right;      /* entries */
    Paths encodings;        /* usual ones that could be added to the request, if any file was misread */
    Ranking ranking;        /* in a contest, the entries are in the order of their ranks */
    Solution best;          /* the solver's, in a contest on one board */
    long long solver_steps; /* the longest run that it considered */
    /* Warnings of files that got no row. With errors, the class or the exercise is unusable, and there are no entries.
     */
    Diagnostics diagnostics;
} Grades;

/* One exercise is a term of one. A row's owner is the same pupil at every level. */
typedef struct {
    const char *name; /* NULL for one exercise by itself, whose grades then have these diagnostics too */
    ARRAY(Grades) levels;
    Diagnostics diagnostics; /* of the class and of all the exercises */
    const char *choices_path;
    Choices choices;
} Term;

typedef struct Grading Grading;

/* The request is copied, but what it points to must last as long as the grading. */
Grading *grading_start(const GradingRequest *request);

/* Whether it is over, after at most so many seconds. After Ctrl-C it soon is, and its grades mean nothing. */
bool grading_wait(Grading *grading, double seconds);

typedef struct {
    int done, total; /* both 0 while the class is being read */
    bool is_solving; /* then they count the boards of a contest */
} GradingProgress;

GradingProgress grading_progress(const Grading *grading);

/* Once it is over. They last as long as the grading. */
const Term *grading_term(const Grading *grading);

/* Those of the first exercise. */
const Grades *grading_grades(const Grading *grading);

/* Once it is over: saves them, and makes the entries anew. A solution counts only from the next grading on. */
bool grading_choose(Grading *grading, Choices changes, Diagnostics *diagnostics);

/* Cancels it, if it is not over. */
void grading_free(Grading *grading);

/* The name of a world on show or, after those, of a pattern. */
const char *grades_check_name(const Grades *grades, int index);

/* What checks the programs. A program that grades must serve it. */
extern const Service grader;

#endif
