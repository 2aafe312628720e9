#include "runtime/run/outcome.h"

#include "runtime/text/text.h"

static const struct {
    const char *name, *phrase;
    int status;
} outcomes[] = {
    [OUTCOME_RUNNING] = {"running", N_("running"), STATUS_INTERRUPTED},
    [OUTCOME_FINISHED] = {"finished", N_("finished"), STATUS_SUCCESS},
    [OUTCOME_STOPPED] = {"stopped", N_("stopped"), STATUS_SUCCESS},
    [OUTCOME_SOLVED] = {"solved", N_("solved"), STATUS_SUCCESS},
    [OUTCOME_HIT_WALL] = {"hit-wall", N_("hit a wall"), STATUS_FAILURE},
    [OUTCOME_NO_MARK] = {"no-mark", N_("no mark to pick up"), STATUS_FAILURE},
    [OUTCOME_SQUARE_FULL] = {"square-full", N_("square full"), STATUS_FAILURE},
    [OUTCOME_UNSOLVED] = {"unsolved", N_("lights left off"), STATUS_FAILURE},
    [OUTCOME_TOO_DEEP] = {"too-deep", N_("calls too deep"), STATUS_FAILURE},
    [OUTCOME_STEP_LIMIT] = {"step-limit", N_("too many steps"), STATUS_FAILURE},
    [OUTCOME_ENDLESS] = {"endless", N_("never ends"), STATUS_FAILURE},
    [OUTCOME_CRASHED] = {"crashed", N_("crashed"), STATUS_FAILURE},
    [OUTCOME_WRONG_WORLD] = {"wrong-world", N_("goal not met"), STATUS_FAILURE},
    [OUTCOME_ERROR] = {"error", N_("error in the program"), STATUS_ERROR},
    [OUTCOME_INTERRUPTED] = {"interrupted", N_("interrupted"), STATUS_INTERRUPTED},
};

const char *outcome_name(Outcome outcome)
{
    return outcomes[outcome].name;
}

const char *outcome_phrase(Outcome outcome)
{
    return _(outcomes[outcome].phrase);
}

int outcome_status(Outcome outcome)
{
    return outcomes[outcome].status;
}

bool outcome_takes_a_moment(Outcome outcome)
{
    return outcome == OUTCOME_HIT_WALL || outcome == OUTCOME_NO_MARK || outcome == OUTCOME_SQUARE_FULL ||
           outcome == OUTCOME_TOO_DEEP || outcome == OUTCOME_STOPPED || outcome == OUTCOME_CRASHED;
}
