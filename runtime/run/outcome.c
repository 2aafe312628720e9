#include "runtime/run/outcome.h"

static const struct {
    const char *name;
    int status;
} outcomes[] = {
    [OUTCOME_RUNNING] = {"running", STATUS_INTERRUPTED},
    [OUTCOME_FINISHED] = {"finished", STATUS_SUCCESS},
    [OUTCOME_STOPPED] = {"stopped", STATUS_SUCCESS},
    [OUTCOME_SOLVED] = {"solved", STATUS_SUCCESS},
    [OUTCOME_HIT_WALL] = {"hit-wall", STATUS_FAILURE},
    [OUTCOME_NO_MARK] = {"no-mark", STATUS_FAILURE},
    [OUTCOME_SQUARE_FULL] = {"square-full", STATUS_FAILURE},
    [OUTCOME_UNSOLVED] = {"unsolved", STATUS_FAILURE},
    [OUTCOME_TOO_DEEP] = {"too-deep", STATUS_FAILURE},
    [OUTCOME_STEP_LIMIT] = {"step-limit", STATUS_FAILURE},
    [OUTCOME_ENDLESS] = {"endless", STATUS_FAILURE},
    [OUTCOME_CRASHED] = {"crashed", STATUS_FAILURE},
    [OUTCOME_WRONG_WORLD] = {"wrong-world", STATUS_FAILURE},
    [OUTCOME_ERROR] = {"error", STATUS_ERROR},
    [OUTCOME_INTERRUPTED] = {"interrupted", STATUS_INTERRUPTED},
};

const char *outcome_name(Outcome outcome)
{
    return outcomes[outcome].name;
}

int outcome_status(Outcome outcome)
{
    return outcomes[outcome].status;
}
