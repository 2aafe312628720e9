/* What a wrong program earns beyond the worlds that it passes. A pupil's own check and the grader both ask here. */
#ifndef GRADE_CREDIT_H
#define GRADE_CREDIT_H

#include "tools/school/exercise/check.h"

typedef struct {
    const char *reason; /* a sentence for the pupil, if the points are not those of the worlds; else NULL */
    Narrowness narrowly;

    /* Of the repair, if one was found. */
    Texts edits;         /* a sentence for each */
    const char *program; /* with the pupil's line ends */
    bool is_near_miss;   /* it is one edit, and the pupil wrote most of the result */
    bool is_for_pupil;
} Credit;

/* It fails in no world on show, though it may in a pattern. Only such a program has a time. */
bool works_on_show(const Check *check);

/* Seeks a repair, and sets the points of the check, which must be over. `front` is what the program was parsed with.
 * The result lives in the setup's arena. */
Credit credit_give(Check *check, Checker *checker, const Setup *setup, FrontOptions front);

#endif
