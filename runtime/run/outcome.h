/* The ways in which a run ends. */
#ifndef OUTCOME_H
#define OUTCOME_H

#include <stdbool.h>

typedef enum {
    OUTCOME_RUNNING,
    OUTCOME_FINISHED,
    OUTCOME_STOPPED,
    OUTCOME_SOLVED,
    OUTCOME_HIT_WALL,
    OUTCOME_NO_MARK,
    OUTCOME_SQUARE_FULL,
    OUTCOME_UNSOLVED,
    OUTCOME_TOO_DEEP,
    OUTCOME_STEP_LIMIT,
    OUTCOME_ENDLESS,
    OUTCOME_CRASHED, /* only C can */
    OUTCOME_WRONG_WORLD,
    OUTCOME_ERROR,
    OUTCOME_INTERRUPTED,
} Outcome;

enum { STATUS_SUCCESS = 0, STATUS_FAILURE = 1, STATUS_ERROR = 2, STATUS_INTERRUPTED = 130 };

/* As in JSON; and in a few words of the user's language. */
const char *outcome_name(Outcome outcome);
const char *outcome_phrase(Outcome outcome);
int outcome_status(Outcome outcome);

/* Whether a run that ends so ends in a command that is not counted as a step, but has its place on the timeline. */
bool outcome_takes_a_moment(Outcome outcome);

#endif
