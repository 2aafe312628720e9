/* Judges programs against an exercise, in this process and in slices of time.
 *
 *     Checker *checker = checker_new(exercise, default_check_options, diagnostics);
 *     Tree *tree = check_compile(&compilation, source, box, setup);  with exercise_front() as compilation.front
 *     Check *check = check_start(checker, setup, tree);
 *     while (!check_continue(check, 0.01))
 *         draw(check->findings, check->done);
 */
#ifndef CHECK_H
#define CHECK_H

#include "compiler/compile.h"
#include "tools/box/box.h"
#include "tools/school/exercise/exercise.h"
#include "tools/school/pattern/trial.h"

#include <jansson.h>

typedef struct {
    Limits limits;    /* for each run */
    long long worlds; /* to try of each pattern; 0 for as many as the exercise says */
    int optimise;     /* as in a Compilation */
    bool limit_grows; /* in a pattern, beside a slow solution. Not if the user has given it */
    bool opens_files; /* whether the user trusts C to */
} CheckOptions;

extern const CheckOptions default_check_options;

/* The verdict on one world on show, or on one pattern. */
typedef struct {
    const char *name; /* of its file */
    bool passed;
    Outcome outcome;     /* for a pattern, on the counterexample */
    int line;            /* 0 for none */
    long long steps;     /* where the run ended */
    const char *message; /* a sentence; for a pattern that passed, such as "right in all 4,096 worlds" */

    const World *world; /* the one on show, or the counterexample; NULL for a pattern without one */
    Goals goals;
    const World *left; /* as the run left that world; NULL if it never began */

    bool is_pattern;
    long long tried;
    bool tried_all;
    const char *counterexample; /* a world file that holds its goals too, or NULL */
} Finding;

typedef struct Checker Checker;

typedef enum { FAILS_PLAINLY, FAILS_BY_LAST_SQUARE, FAILS_IN_TINIEST } Narrowness;

/* It lives in the setup's arena. */
typedef struct {
    Finding *findings; /* the exercise's tasks, then its patterns */
    int count, done;   /* findings[done].tried shows the progress within a pattern */
    int memory;        /* NO_MEMORY after errors in the program */
    Texts unmet;       /* a sentence for each requirement that the program does not meet */

    /* Once it is over: */
    int passed;        /* findings */
    bool right;        /* all passed, and nothing is unmet */
    long long time;    /* the steps on all the worlds on show together, which is what par-time is for */
    double points;     /* of the settings' points, rounded down to a tenth */
    bool only_idle;    /* it earns none, because it passed only where doing nothing is right */
    int stars;         /* 0 unless it is right; then 3, less one for each par that it misses */
    long long cost;    /* of its trials, in steps */
    Diagnostics fault; /* errors if the exercise is at fault. Then the rest means nothing, and the status is 2 */
} Check;

/* For any number of programs. It compiles the solutions if there are patterns, and returns NULL after errors in them.
 * It lives in the diagnostics' arena, and the exercise must live as long. */
Checker *checker_new(const Exercise *exercise, CheckOptions options, Diagnostics *diagnostics);

/* A checker of the same exercise, for which these answers are solutions too, on show and in the patterns. One that does
 * not end well in every world is left out. It lives as long as the first. */
Checker *checker_accepting(const Checker *checker, ZipMembers answers);

/* The same with no requirements. The two share their worlds, and serve one check between them. */
Checker *checker_without_requirements(Arena *arena, const Checker *checker);

const Exercise *checker_exercise(const Checker *checker);
Cases *checker_cases(const Checker *checker, int pattern);

/* What the patterns' goals are made by. */
TrialRules checker_rules(const Checker *checker);

/* Tries the solutions on every world that a right program would be tried on, and reports the exercise's faults. So they
 * come to light once, and whatever the pupils wrote. */
bool checker_verify(Checker *checker, Diagnostics *diagnostics);

/* compile_source(), but C is loaded into a box, with those options. There is then no tree, and no error. */
Tree *check_compile(const Compilation *compilation, const Source *source, BoxOptions box, Setup *setup);

/* The same for one of the exercise's solutions. */
Tree *check_compile_solution(const Exercise *exercise, const Source *source, CheckOptions options, Setup *setup);

/* The same for the compilation's file. */
Tree *check_compile_file(const Compilation *compilation, Setup *setup);

/* With errors in the setup the tree is NULL, and every finding is that error. It compiles the tree unless the setup
 * has code already. A checker serves one check at a time: starting another drops the last. */
Check *check_start(Checker *checker, Setup *setup, Tree *tree);

/* For one who only asks whether it is right: it ends at the first failure, and its trials are as trial_hurry() says. */
void check_hurry(Check *check, long long steps);

/* Works for about so many seconds, which may be INFINITY. True once it is over. Ctrl-C ends it early. */
bool check_continue(Check *check, double seconds);

/* Of a check that is over: whether the program fails for one small reason alone. */
Narrowness check_narrowness(const Check *check, const Checker *checker, const Setup *setup);
const char *narrowness_in_words(Narrowness narrowness);

/* "line 3: Karel walked into a wall", or the message alone for line 0. */
const char *check_cause_in_words(Arena *arena, int line, const char *message);

/* The first that has not passed, or NULL. */
const Finding *check_first_failure(const Check *check);

/* "hit a wall": a few words in the user's language, for a table. */
const char *outcome_in_words(Outcome outcome);

/* "4.5", with the decimal mark of the user's language. */
const char *points_in_words(Arena *arena, double points);

/* A line for each finding, then what is unmet, and the score. */
void check_print(Arena *arena, const Check *check, const Exercise *exercise, FILE *out);

json_t *check_json(const Check *check, const Exercise *exercise);

/* The goal of a world that a model answer has passed. */
World *task_goal_of(Arena *arena, const Task *task, const Finding *finding, Checks checks);

/* As a file. NULL for a board with lights, which needs none. */
const char *goal_text_of(Arena *arena, const Task *task, const Finding *finding, Checks checks);

/* Writes the goals that a model answer meets: all of them or, after an error, none. Returns the exit status. */
int goals_make(const Exercise *exercise, const Compilation *solution, const RunOptions *options, Checks checks);

/* What an exercise requires of a program, and what a program earns. */

/* A sentence for each requirement, like "The program must use a loop." */
Texts score_requirements(Arena *arena, const Exercise *exercise);

/* A program in C has no tree, and no memory to count. */
Texts score_unmet(Arena *arena, const Exercise *exercise, const Tree *tree, const Program *program);

enum { MOST_STARS = 3 };

/* Of a world on show: false if it meets its goal from the start. */
bool finding_needs_work(const Finding *finding);

/* Fills in what follows from the findings. `acted` is whether the robot did anything in a world on show. */
void score_check(Check *check, const Exercise *exercise, bool acted);

#endif
