/* Runs a compiled program: counts, keeps the limits, pauses, and decides the outcome. A process has one machine. */
#ifndef MACHINE_H
#define MACHINE_H

#include "runtime/run/outcome.h"
#include "runtime/run/program.h"
#include "runtime/run/watcher.h"

typedef struct {
    long long max_steps;
    int max_depth;
    bool patrols; /* an endless loop that keeps acting plays on */
    bool ignores_interrupts;
} Limits;

/* The first two are actions: a step forward, and the others. A condition goes by its answer. */
typedef enum { DEED_ADVANCE, DEED_ACTION, DEED_YES, DEED_NO, DEED_PASS, DEED_CALL, DEED_STOP } Deed;

typedef struct {
    Outcome outcome;
    int site;  /* about to run, or the one that ended the run */
    Deed deed; /* what it is about to do */
    long long steps, actions;
    int depth;
    const int *calls; /* the sites of the open calls, outermost first */
    int hurry;        /* open RYCHLE blocks */
    bool was_all_lit;
    Cycle cycle;
    int endless_site;
} Progress;

/* Sees each step before it is made, and pauses there by returning true. */
typedef bool PauseTest(void *context, const Progress *progress);

/* Drops any earlier run. */
void machine_start(const Program *program, const World *world, Limits limits);

/* Runs to the end, or pauses once `until` steps are done or the test, if any, says so. Only a program whose commands
 * are calls can pause. What it returns holds until the machine is next used. */
const Progress *machine_run(long long until, PauseTest *test, void *context);

/* Ends the run from a signal handler: C written by hand may loop without ever reaching a command. */
void machine_interrupt_at_once(void);

/* A paused run, as a block of memory. It can be restored until another program is started. */
size_t machine_saved_size(void);
void machine_save(void *copy);
const Progress *machine_restore(const void *copy);

/* For the commands, which run inside the program. */
void machine_before_step(int site, Deed deed);
_Noreturn void machine_end(int site, Outcome outcome);

/* Whether the run goes on. Optimised code gives the order of the loop that it is at. */
enum { NOT_IN_REGION = -1 };
Outcome machine_check(int site, enum karel_event event, int region_order);

/* Returns memory for optimised code to stack its counters in; NULL while the run may pause, which that code cannot. */
void *machine_enter_region(void);

#endif
