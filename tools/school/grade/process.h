/* Another karelc, which grades programs, one after another. If it dies, one program goes ungraded. */
#ifndef GRADING_PROCESS_H
#define GRADING_PROCESS_H

#include "tools/os/spawn.h"
#include "tools/school/grade/grade.h"

/* Starts zeroed. */
typedef struct {
    Channel channel;
    const Exercise *exercise;
    bool started;
} GradingProcess;

/* Tells it the exercise and how to grade. The cause of failure is in errno. */
bool grading_process_start(GradingProcess *process, const GradingRequest *request, const Exercise *exercise,
                           const atomic_bool *cancelled);

/* Fills in the exercise's faults. False if the process was lost. */
bool grading_process_verify(const GradingProcess *process, Diagnostics *fault);

/* Fills in what a zeroed entry says of that version of the row. False if the process was lost. */
bool grading_process_grade(const GradingProcess *process, const Submission *row, const HandedFile *version,
                           Arena *arena, Entry *entry);

/* Unless it is not running. */
void grading_process_stop(GradingProcess *process);

#endif
