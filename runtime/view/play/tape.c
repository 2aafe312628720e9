#include "runtime/view/play/tape.h"

#include "runtime/os/errand.h"
#include "runtime/view/play/moment.h"

#include <sys/param.h>

enum {
    SLICE = 1 << 17,
    RECENT_LEAD = 1 << 16,
    LOOK_AHEAD = 40000000, /* bounded, so that a paused window is idle whatever the program */
};

static const double PATIENCE_SECONDS = 0.004;

static struct {
    long long until;
    const Progress *reached;
} errand;

bool tape_rewinds(const Tape *tape)
{
    return !tape->setup->program.written_in_c;
}

static void run_errand(void)
{
    errand.reached = machine_run(errand.until, NULL, NULL);
}

static void arrive(Tape *tape, const Progress *progress)
{
    tape->progress = progress;
    if (tape_rewinds(tape) && (progress->outcome == OUTCOME_RUNNING || tape->history.count == 0))
        history_offer(&tape->history, progress->steps);
    bool ended_before = tape->furthest.outcome != OUTCOME_RUNNING;
    if (progress->outcome != OUTCOME_RUNNING || (!ended_before && progress->steps >= tape->furthest.steps))
        tape->furthest = *progress;
}

static void run(Tape *tape, long long until, PauseTest *test, void *context)
{
    if (tape_rewinds(tape)) {
        arrive(tape, machine_run(until, test, context));
        return;
    }
    tape->progress = NULL;
    errand.until = until;
    errand_start(run_errand);
}

void tape_open(Tape *tape, const Setup *setup, const World *world, Limits limits)
{
    *tape = (Tape){.setup = setup, .world = world, .limits = limits};
    tape->limits.patrols = true;
    machine_start(&setup->program, world, tape->limits);
    run(tape, 0, NULL, NULL);
}

void tape_close(Tape *tape)
{
    history_clear(&tape->history);
    snapshot_drop(&tape->cursor);
    snapshot_drop(&tape->scout);
    snapshot_drop(&tape->recent);
}

static void restore(Tape *tape, const Snapshot *snapshot)
{
    tape->progress = machine_restore(snapshot->bytes);
}

const Progress *tape_here(Tape *tape)
{
    if (!tape->progress && errand_wait(PATIENCE_SECONDS))
        arrive(tape, errand.reached);
    if (tape->progress && tape->scouting) {
        if (tape->progress->outcome == OUTCOME_RUNNING)
            snapshot_take(&tape->scout, tape->progress->steps);
        restore(tape, &tape->cursor);
        snapshot_drop(&tape->cursor);
        tape->scouting = false;
    }
    return tape->progress;
}

void tape_forward(Tape *tape, long long until, PauseTest *test, void *context)
{
    const Progress *here = tape_here(tape);
    /* The test belongs to the window's thread, so a program on another comes back for it after each step. */
    if (here)
        run(tape, MIN(until, here->steps + (test && !tape_rewinds(tape) ? 1 : SLICE)), test, context);
}

void tape_toward(Tape *tape, long long position)
{
    const Progress *here = tape_here(tape);
    if (here && tape_rewinds(tape)) {
        const Snapshot *best = history_before(&tape->history, position);
        if (tape->recent.bytes && tape->recent.steps <= position && tape->recent.steps > best->steps)
            best = &tape->recent;
        if (progress_position(here) > position || best->steps > here->steps)
            restore(tape, best);
        long long lead = position - RECENT_LEAD;
        if (tape->progress->steps < lead) {
            tape_forward(tape, lead, NULL, NULL);
            if (tape->progress->steps == lead && tape->progress->outcome == OUTCOME_RUNNING &&
                machine_saved_size() < HISTORY_BYTES / 8)
                snapshot_take(&tape->recent, lead);
            return;
        }
    }
    tape_forward(tape, position, NULL, NULL);
}

bool tape_scout(Tape *tape, long long position)
{
    long long lead = tape->furthest.steps - position;
    tape->scout_rests = lead > (tape->scout_rests ? LOOK_AHEAD / 2 : LOOK_AHEAD);
    if (!tape_rewinds(tape) || tape->furthest.outcome != OUTCOME_RUNNING || tape->scout_rests)
        return false;
    if (!tape->scouting) {
        snapshot_take(&tape->cursor, tape->progress->steps);
        const Snapshot *latest = history_before(&tape->history, tape->furthest.steps);
        latest = tape->scout.bytes && tape->scout.steps > latest->steps ? &tape->scout : latest;
        if (latest->steps > tape->cursor.steps)
            restore(tape, latest);
        snapshot_drop(&tape->scout);
        tape->scouting = true;
    }
    run(tape, tape->progress->steps + SLICE, NULL, NULL);
    return true;
}
