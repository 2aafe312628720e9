/* Finds the best Robotín program for a board. It has some answer at once, and improves it until time runs out. */
#ifndef SOLVE_H
#define SOLVE_H

#include "tools/os/apart.h"
#include "tools/solve/parts.h"

enum { USUAL_SOLVER_STEPS = 10000, MOST_SOLVER_STEPS = 1000000, USUAL_SOLVER_SECONDS = 10 };

typedef struct {
    const char *text; /* NULL while there is none */
    int memory;
    long long steps;
    bool optimal;
    int ruled_out;    /* no program this small solves the board */
    bool unreachable; /* some light is walled off */
} Solution;

typedef struct {
    bool for_time;
    double deadline;
    void (*on_progress)(const Solution *best); /* or NULL */
    Restriction restriction;
} SolveOptions;

/* The board must have lights. Every solution has been compiled and run, and has the scores of that run. */
Solution solve(Arena *arena, const World *board, Limits limits, SolveOptions options);

typedef struct {
    const World *board;
    bool for_time;
    long long max_steps;
    Solution *best; /* zeroed, for the answer. Its text lasts until the batch is closed */
} SolveJob;

/* The same in other karelcs, while the caller goes on. It waits for the batch, and closes it. */
typedef struct {
    ARRAY(SolveJob) jobs;
    double seconds; /* for each */
    Batch batch;
} Solving;

void solving_start(Solving *solving);

extern const Service board_solver;

#endif
