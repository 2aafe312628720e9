#include "runtime/view/play/tape.h"

enum {
    SLICE = 1 << 21,
    TESTED_SLICE = 1 << 17, /* a test sees every step, so no region can run */
    RECENT_LEAD = 1 << 16,
    LOOK_AHEAD = 40000000, /* bounded, so that a paused window is idle whatever the program */
};

static const double PATIENCE_SECONDS = 0.004;

bool tape_rewinds(const Tape *tape)
{
    return !tape->setup->program.main;
}

static const Progress *note(Tape *tape, const Machine *machine, const Progress *progress)
{
    if (tape_rewinds(tape) && (progress->outcome == OUTCOME_RUNNING || tape->history.count == 0))
        history_offer(&tape->history, machine, progress->steps);
    bool ended_before = tape->furthest.outcome != OUTCOME_RUNNING;
    if (progress->outcome != OUTCOME_RUNNING || (!ended_before && progress->steps >= tape->furthest.steps))
        tape->furthest = *progress;
    return progress;
}

static void run(Tape *tape, long long until, PauseTest *test, void *context)
{
    tape->progress = NULL;
    if (tape_rewinds(tape))
        tape->progress = note(tape, tape->machine, machine_run(tape->machine, until, test, context));
    else
        machine_set_going(tape->machine, until);
}

void tape_open(Tape *tape, Arena *arena, const Setup *setup, const World *world, Limits limits)
{
    *tape = (Tape){.setup = setup, .machine = machine_new(arena)};
    limits.lets_endless_play = true;
    if (setup->program.interpreter)
        setup->program.interpreter->forget_input(&setup->program);
    machine_start(tape->machine, &setup->program, world, limits);
    if (tape_rewinds(tape)) {
        tape->scout = machine_new(arena);
        machine_start(tape->scout, &setup->program, world, limits);
    }
    run(tape, 0, NULL, NULL);
}

void tape_close(Tape *tape)
{
    history_clear(&tape->history);
    snapshot_drop(&tape->recent);
}

const Progress *tape_here(Tape *tape)
{
    const Progress *reached = tape->progress ? NULL : machine_wait(tape->machine, PATIENCE_SECONDS);
    if (reached)
        tape->progress = note(tape, tape->machine, reached);
    return tape->progress;
}

void tape_forward(Tape *tape, long long until, PauseTest *test, void *context)
{
    const Progress *here = tape_here(tape);
    /* The test belongs to the window's thread, so a program on another comes back for it after each step. */
    long long tested = tape_rewinds(tape) ? TESTED_SLICE : 1;
    if (here)
        run(tape, MIN(until, here->steps + (test ? tested : SLICE)), test, context);
}

void tape_toward(Tape *tape, long long position)
{
    const Progress *here = tape_here(tape);
    if (here && tape_rewinds(tape)) {
        const Snapshot *best = history_before(&tape->history, position);
        if (tape->recent.bytes && tape->recent.steps <= position && tape->recent.steps > best->steps)
            best = &tape->recent;
        if (progress_position(here) > position || best->steps > here->steps)
            here = tape->progress = snapshot_restore(best, tape->machine);
        long long lead = position - RECENT_LEAD;
        if (here->steps < lead) {
            tape_forward(tape, lead, NULL, NULL);
            here = tape->progress;
            if (here && here->steps == lead && here->outcome == OUTCOME_RUNNING &&
                snapshot_size(tape->machine) < HISTORY_BYTES / 8)
                snapshot_take(&tape->recent, tape->machine);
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
    const Snapshot *latest = history_before(&tape->history, tape->furthest.steps);
    if (latest->steps > tape->scouted)
        tape->scouted = snapshot_restore(latest, tape->scout)->steps;
    const Progress *reached = note(tape, tape->scout, machine_run(tape->scout, tape->scouted + SLICE, NULL, NULL));
    tape->scouted = reached->steps;
    return !reached->waits_for_input;
}
