/* A run that can be wound both ways. One machine stands at the moment shown, and another scouts ahead.
 * Plain C only goes forward, and is not waited for: it may print, ask for input, or never reach a command. */
#ifndef TAPE_H
#define TAPE_H

#include "runtime/run/setup.h"
#include "runtime/view/play/history.h"

typedef struct {
    const Setup *setup;
    Machine *machine, *scout;
    const Progress *progress; /* the machine's; NULL while plain C is busy */
    long long scouted;        /* the scout's steps */
    History history;
    Snapshot recent; /* a little before the last jump, which makes a step back from there short */
    Progress furthest;
    bool scout_rests;
} Tape;

/* A place on the timeline: the steps done, and one more for a command that ended the run without counting. */
static inline long long progress_position(const Progress *progress)
{
    return progress->steps + outcome_takes_a_moment(progress->outcome);
}

/* Its machines are the arena's. */
void tape_open(Tape *tape, Arena *arena, const Setup *setup, const World *world, Limits limits);
void tape_close(Tape *tape);

bool tape_rewinds(const Tape *tape);

/* The machine's state, or NULL while the program is busy. */
const Progress *tape_here(Tape *tape);

/* Each of these does a slice of work, short enough for the window to stay alive. */
void tape_forward(Tape *tape, long long until, PauseTest *test, void *context);
void tape_toward(Tape *tape, long long position);

/* Returns whether there is more to scout. */
bool tape_scout(Tape *tape, long long position);

#endif
