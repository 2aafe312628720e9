/* A Machine holds all of a run as plain data: the board, the robot, the open calls, the loop counters and the site to
 * go on from. Any number can exist, and one at a time runs. */
#ifndef MACHINE_H
#define MACHINE_H

#include "runtime/os/system.h"
#include "runtime/os/thread.h"
#include "runtime/run/outcome.h"
#include "runtime/run/race.h"
#include "runtime/run/watcher.h"

typedef struct {
    long long max_steps;
    int max_depth;
    bool lets_endless_play; /* an endless loop that keeps acting plays on */
    bool ignores_interrupts;
    long long unwatched_steps; /* endless loops are looked for only after so many, since looking is slow */
} Limits;

/* What an interpreter knows of a fault. It puts that into words itself. */
typedef struct {
    int cause;
    const char *inside; /* the name of the function of the library, which is a constant; or NULL */
    int variable, offset, line;
    long long index, length;
} Crash;

typedef struct {
    Outcome outcome;
    int site;                  /* about to run, or the one that ended the run */
    enum karel_step_kind kind; /* of what it is about to do */
    long long steps, actions;
    int depth;
    const int *calls; /* once the run has ended: the sites of the open calls, outermost first */
    int hurry;        /* open RYCHLE blocks */
    bool was_all_lit;
    Cycle cycle;
    int endless_site;
    Fault fault;
    bool fault_came_later; /* than the site, which is that of the last command */

    /* The rest is for C that is interpreted. */
    long long statements; /* steps that are only places to pause at. They count toward no limit and no result */
    long long instructions;
    int printed; /* bytes */
    bool waits_for_input;
    bool missed_keyboard, missed_file; /* it asked for one, and there was none */
    bool misread_input;                /* what was typed did not fit the latest scanf */
    Crash crash;
} Progress;

static inline long long robot_steps(const Progress *progress)
{
    return progress->steps - progress->statements;
}

/* Sees each step before it is made, and pauses there by returning true. */
typedef bool PauseTest(void *context, const Progress *progress);

/* The part of a run that holds no address, and so can be copied from one machine to another. */
typedef struct {
    Progress progress;
    int site;    /* to go on from */
    int hurries; /* RYCHLE blocks open round the calls */
    Watcher watcher;
} RunState;

/* Its fields are for runtime/run/ alone. */
typedef struct {
    Arena *arena;
    const Program *program;
    Limits limits;
    bool immediate, has_lights;

    RunState run;
    struct karel_state state; /* karel_now, while this machine is not running */
    long long fuel_given;
    Board board;
    karel_square *watched_squares;
    int *calls, *counters, *shown_calls;
    int call_room;
    size_t counter_room;
    const struct karel_region *packed_by; /* some calls are in this region's short form: see open_calls.h */

    /* What the caller of machine_run wants. */
    long long until;
    PauseTest *test;
    void *context;
    jmp_buf escape;

    /* The code's tables, close at hand. The entrances are NULL while no region may run. */
    const struct karel_site *sites;
    Visits *visits;
    const int *entrances;
    long long closed_until;
    Race race;
    bool just_left; /* a region has left at this site, and must not be asked again at once */

    Thread *thread; /* for plain C, which keeps its calls on a stack */
    void *boxes;    /* an Interpreter's own, in the arena */
} Machine;

/* Runs a program that has neither code nor a main, and keeps the rest of that run's state. */
typedef struct Interpreter {
    void (*start)(Machine *machine);
    void (*run)(Machine *machine); /* It leaves as a command does, to pause or to end. */
    size_t (*state_size)(const Machine *machine);
    void (*save)(const Machine *machine, void *state);
    void (*restore)(Machine *machine, const void *state);
    /* For a Crash with a cause. The advice may become NULL. */
    const char *(*explain)(Arena *arena, const Program *program, const Crash *crash, const char **advice);
    void (*forget_input)(const Program *program); /* so that the next run asks again */
    const char *printed;                          /* by the watched run that has gone furthest */
} Interpreter;

/* What had been printed by that moment, if that is kept. */
Bytes program_printed(const Program *program, const Progress *moment);

/* It is freed with the arena. */
Machine *machine_new(Arena *arena);

/* Drops any earlier run, which must not be busy. */
void machine_start(Machine *machine, const Program *program, const World *world, Limits limits);

/* Runs to the end, or pauses once `until` steps are done or the test, if any, says so. An interpreted program also
 * pauses when it waits for input and, unless `until` is MOST_STEPS, when it has computed for long. */
const Progress *machine_run(Machine *machine, long long until, PauseTest *test, void *context);

/* Starts machine_run without waiting for it, for plain C, which may wait for input or never reach a command. */
void machine_set_going(Machine *machine, long long until);

/* NULL if the machine is still busy after so many seconds; then it must not be used for anything else, nor freed. */
const Progress *machine_wait(Machine *machine, double seconds);

/* For a PauseTest: the square of the robot in the machine that is running. */
Point machine_robot_now(void);

/* Copies the squares and the robot into a world of the same size. */
void machine_store(const Machine *machine, World *world);

/* A paused run of any program but plain C, copied out of its machine. It holds no address, so any machine that was
 * started with the same program, world and limits can go on from it. */

/* A zeroed one is empty. */
typedef struct {
    long long steps;
    void *bytes;
    size_t size;
} Snapshot;

size_t snapshot_size(const Machine *machine);

/* In place of what the snapshot held. */
void snapshot_take(Snapshot *snapshot, const Machine *machine);
const Progress *snapshot_restore(const Snapshot *snapshot, Machine *machine);
void snapshot_drop(Snapshot *snapshot);

#endif
