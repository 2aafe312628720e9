/* What is asked of another karelc, which grades programs, and what it replies. */
#ifndef GRADING_PROCESS_H
#define GRADING_PROCESS_H

#include "tools/school/grade/grade.h"

typedef struct {
    const Exercise *exercise;
    const Submission *row; /* NULL to have the exercise verified: the entry then has only its faults */
    const HandedFile *version;
    ZipMembers accepted; /* the same for every job of an exercise */
} GradingJob;

/* `known` is the exercise of the last question that the same karelc got, or NULL. */
Bytes grading_question(Arena *arena, const GradingRequest *request, GradingJob job, const Exercise *known);

/* If there is no whole reply, the entry's problem says why. */
Entry grading_reply(Arena *arena, GradingJob job, Reply reply);

#endif
