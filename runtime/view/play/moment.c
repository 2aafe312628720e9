#include "runtime/view/play/moment.h"

#include "runtime/run/open_calls.h"

const Motion no_motion = {.site = NO_SITE, .phase = 1};

void moment_capture(Moment *moment, Machine *machine, const Progress *progress)
{
    machine_store(machine, moment->world);
    moment->call_count = call_stack_fold(open_calls_sites(machine), progress->depth, moment->calls, MOMENT_CALLS,
                                         &moment->calls_left_out);
    moment->progress = *progress;
    moment->progress.calls = NULL;
}

long long progress_position(const Progress *progress)
{
    return progress->steps + outcome_takes_a_moment(progress->outcome);
}
