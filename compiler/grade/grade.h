/* Grading: every program on every world of an exercise. */
#ifndef GRADE_H
#define GRADE_H

#include "compiler/compile.h"
#include "compiler/exercise/make_goals.h"

enum { VERDICT_MESSAGE_BYTES = 1000 };

/* These cross between processes, so they hold no pointers to what a run made. */
typedef struct {
    Outcome outcome;
    int line;
    long long steps;
    char message[VERDICT_MESSAGE_BYTES];
} Verdict;

typedef struct {
    const char *path;
    int memory, passed;
    Verdict *verdicts; /* one for each task */
} Entry;

typedef struct {
    const Exercise *exercise;
    Entry *entries;
    int count;
} Grades;

/* Adds a program, or the programs anywhere in a folder. It warns of the files there that it passes over. */
void grade_collect(const char *path, const Exercise *exercise, Paths *programs, Diagnostics *diagnostics);

/* The compilation says how to read the programs. */
Grades grade_all(Arena *arena, const Exercise *exercise, const Paths *programs, const Compilation *compilation,
                 const RunOptions *options);

void grades_print_table(Arena *arena, const Grades *grades, FILE *out);
void grades_print_csv(Arena *arena, const Grades *grades, FILE *out);
void grades_print_json(const Grades *grades, FILE *out);

#endif
