/* A run that can be wound both ways. Between moves, the one machine is lent out to scout ahead.
 * A program written in C only goes forward, on a thread of its own: it may print, wait, or never reach a command. */
#ifndef TAPE_H
#define TAPE_H

#include "runtime/run/setup.h"
#include "runtime/view/play/history.h"

typedef struct {
    const Setup *setup;
    const World *world;
    Limits limits;
    const Progress *progress; /* the machine's; NULL while a program written in C is busy */
    History history;
    Snapshot cursor, scout; /* whichever of the two the machine is not at */
    bool scouting;
    Snapshot recent; /* a little before the last jump back, which makes the next one short */
    Progress furthest;
    bool scout_rests;
} Tape;

void tape_open(Tape *tape, const Setup *setup, const World *world, Limits limits);
void tape_close(Tape *tape);

bool tape_rewinds(const Tape *tape);

/* The state at the cursor, or NULL while the program is busy. It holds until the tape is next used. */
const Progress *tape_here(Tape *tape);

/* Each of these does a slice of work, short enough for the window to stay alive. */
void tape_forward(Tape *tape, long long until, PauseTest *test, void *context);
void tape_toward(Tape *tape, long long position);

/* Returns whether there is more to scout. */
bool tape_scout(Tape *tape, long long position);

#endif
