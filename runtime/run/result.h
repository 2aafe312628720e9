/* How a run ended, and why, in words. */
#ifndef RESULT_H
#define RESULT_H

#include "runtime/run/machine.h"

typedef struct {
    const Program *program;
    Outcome outcome;
    int line; /* 0 for none */
    const char *message;
    const char *advice_on_c; /* for a fault, or NULL */
    long long steps, actions;
    const World *world;      /* NULL for OUTCOME_ERROR */
    Diagnostics explanation; /* for a failure: its place, the robot's square, the call stack and advice */
} Result;

/* The result of a run that left this world. One that has not ended counts as interrupted. */
Result result_of(Arena *arena, const Program *program, const Progress *progress, const World *world, Goals goals);

/* The result of a run that never began. */
Result result_of_errors(Arena *arena, const Program *program, const Diagnostics *diagnostics);

/* Runs a program to its end. */
Result result_of_running(Arena *arena, Machine *machine, const Program *program, const World *world, Limits limits,
                         Goals goals);

/* A result's message for beside the board that the run left, where the squares are marked and need no naming. */
const char *message_beside_board(Arena *arena, const Program *program, const char *message, Outcome outcome,
                                 const World *left, Goals goals);

const char *why_fopen_fails(void);

/* "after every 4 passes the world is exactly as it was" */
const char *cycle_in_words(Arena *arena, Cycle cycle);

/* A call stack with its repeats folded, so that deep recursion reads as a line or two. */
typedef struct {
    int site;
    int times; /* how often the group of calls that it belongs to repeats */
} FoldedCall;

/* Fills in up to `most` calls, innermost first, and returns how many. *rest is the number of calls left out. */
int call_stack_fold(const int *calls, int depth, FoldedCall *folded, int most, int *rest);

#endif
