/* A Machine holds all of a run as plain data: the board, the robot, the open calls, the loop counters and the site to
 * go on from. Any number can exist, and one at a time runs. */
#ifndef MACHINE_H
#define MACHINE_H

#include "runtime/os/jump.h"
#include "runtime/os/thread.h"
#include "runtime/run/outcome.h"
#include "runtime/run/program.h"
#include "runtime/run/watcher.h"

typedef struct {
    long long max_steps;
    int max_depth;
    bool lets_endless_play; /* an endless loop that keeps acting plays on */
    bool ignores_interrupts;
    long long unwatched_steps; /* endless loops are looked for only after so many, since looking is slow */
} Limits;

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
} Progress;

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
    bool just_left; /* a region has left at this site, and must not be asked again at once */

    Thread *thread; /* for plain C, which keeps its calls on a stack */
} Machine;

/* A program that runs in another process. A machine then either takes over the end of that run or, if the program has
 * code, plays the run back. */
typedef struct Remote {
    /* These runs will probably be started next, so it may begin on them all. It changes no result. */
    void (*expect)(struct Remote *remote, const World *const *worlds, int count, Limits limits);
    void (*start)(struct Remote *remote, const World *world, Limits limits);
    /* False if the run is not over after a short wait. A patient caller gets true. */
    bool (*catch_up)(struct Remote *remote, Machine *machine, bool patient);
    const struct Record *record; /* to play back: see replay.h. NULL until the run is over */
} Remote;

/* It is freed with the arena. */
Machine *machine_new(Arena *arena);

/* Drops any earlier run, which must not be busy. */
void machine_start(Machine *machine, const Program *program, const World *world, Limits limits);

/* Runs to the end, or pauses once `until` steps are done or the test, if any, says so. A remote program may
 * run past `until`, or not be ready and make no step at all, unless `until` is MOST_STEPS. */
const Progress *machine_run(Machine *machine, long long until, PauseTest *test, void *context);

/* Ends the run as another machine's ended, in the world that it left. The open calls are not taken over. */
void machine_take_end(Machine *machine, const Progress *end, const World *left);

/* Runs plain C to its end on this thread, whose on_fault must be crash_on_fault. */
const Progress *machine_run_here(Machine *machine);

/* For another thread, while plain C runs: the steps that it is known to have made; and its run as it stands, ended by
 * the fault or else by Ctrl-C. It is left running, since it may be inside malloc or printf. */
long long machine_steps_seen(const Machine *machine);
Progress machine_abandon(Machine *machine, Fault fault);

/* A step limit must end C that loops without making steps, too. So it has this much of the processor's time. */
static inline double seconds_for_c(long long steps)
{
    return 2 + 1e-7 * (double)steps;
}

/* Whether the machine that is running is between karel_hurry() and karel_slow_down(). */
bool machine_hurries_now(void);

/* machine_run in two halves, for plain C, which may wait for input or never reach a command. The second returns NULL if
 * the machine is still busy after so many seconds; then it must not be used for anything else, nor freed. */
void machine_set_going(Machine *machine, long long until);
const Progress *machine_wait(Machine *machine, double seconds);

/* For a PauseTest: the square of the robot in the machine that is running. */
Point machine_robot_now(void);

/* Copies the squares and the robot into a world of the same size. */
void machine_store(const Machine *machine, World *world);

#endif
