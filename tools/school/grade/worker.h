/* A worker is a process that grades programs, one after another. If it dies, one program goes ungraded. */
#ifndef WORKER_H
#define WORKER_H

#include "tools/os/spawn.h"
#include "tools/school/grade/grade.h"

/* The first word of a worker's command line. */
#define WORKER_WORD "--grade-worker"

/* Starts zeroed. */
typedef struct {
    Channel channel;
    const Exercise *exercise;
    bool started;
} Worker;

/* Tells it the exercise and how to grade. The cause of failure is in errno. */
bool worker_start(Worker *worker, const GradingRequest *request, const atomic_bool *cancelled);

/* Fills in the exercise's faults. This and the next are false if the worker was lost. */
bool worker_verify(const Worker *worker, Diagnostics *fault);

/* Fills in the rest of an entry that has its submission. */
bool worker_grade(const Worker *worker, Arena *arena, Entry *entry);

/* Unless it is not running. */
void worker_stop(Worker *worker);

/* The worker's main. */
int worker_serve(const char *channel);

#endif
