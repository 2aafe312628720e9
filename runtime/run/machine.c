#include "runtime/run/machine.h"

#include "runtime/base/bounds.h"
#include "runtime/os/coroutine.h"
#include "runtime/os/system.h"
#include "runtime/run/board.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    FULL_TANK = 1 << 20,         /* steps between polls, so that Ctrl-C is prompt */
    FRAME_BYTES = 256,           /* for a call, apart from its loops' counters */
    SPARE_STACK_BYTES = 8 << 20, /* for the C library, in programs written by hand */
    NEVER_ZERO = 1 << 30,
    FAR_BELOW_EMPTY = -(1 << 28), /* optimised code counts late, and must still stop at every poll */
};

_Alignas(64) struct karel_state karel_now;

static int calls[MOST_DEPTH];
static Progress progress;
static long long fuel_given;

static struct {
    const Program *program;
    Limits limits;
    bool immediate, has_lights;
    void *spare_stack;
    long long until;
    PauseTest *test;
    void *context;
} run;

static void count_spent_fuel(void)
{
    karel_now.fuel -= karel_now.owed;
    karel_now.owed = 0;
    long long spent = fuel_given - karel_now.fuel;
    progress.steps += spent / KAREL_THOUGHT;
    progress.actions += spent % KAREL_THOUGHT;
    progress.depth = (int)(karel_now.call - calls);
    fuel_given = karel_now.fuel;
}

static bool watching_loops(void)
{
    return !run.program->written_in_c && progress.cycle.passes == 0;
}

/* The fuel turns negative exactly when the allowed steps are done. */
static void refuel(void)
{
    long long allowed = MIN(FULL_TANK, MIN(run.until, run.limits.max_steps + 1) - progress.steps);
    if (watching_loops())
        allowed = MIN(allowed, watcher_patience(progress.steps));
    karel_now.fuel = fuel_given = KAREL_COST(run.test || allowed <= 0 ? FAR_BELOW_EMPTY : allowed, 0) - 1;
}

void machine_end(int site, Outcome outcome)
{
    count_spent_fuel();
    progress.outcome = progress.steps > run.limits.max_steps ? OUTCOME_STEP_LIMIT : outcome;
    progress.site = progress.outcome == OUTCOME_SOLVED ? NO_SITE : site;
    coroutine_yield();
    abort(); /* An ended run is never resumed. */
}

void karel_end(int site, enum karel_event event)
{
    machine_end(site, machine_check(site, event, NOT_IN_REGION));
}

static Outcome watch(int site, enum karel_event event, int region_order)
{
    bool in_region = region_order != NOT_IN_REGION;
    progress.cycle = watcher_see(&(Sighting){event, progress.depth + in_region, in_region ? region_order : site,
                                             progress.steps, progress.actions});
    if (progress.cycle.passes == 0)
        return OUTCOME_RUNNING;
    progress.endless_site = site;
    return run.limits.patrols && progress.cycle.acts ? OUTCOME_RUNNING : OUTCOME_ENDLESS;
}

Outcome machine_check(int site, enum karel_event event, int region_order)
{
    static const Outcome endings[] = {[KAREL_HIT_WALL] = OUTCOME_HIT_WALL,
                                      [KAREL_NO_MARK] = OUTCOME_NO_MARK,
                                      [KAREL_SQUARE_FULL] = OUTCOME_SQUARE_FULL,
                                      [KAREL_TOO_DEEP] = OUTCOME_TOO_DEEP,
                                      [KAREL_STOPPED] = OUTCOME_STOPPED};
    if ((int)event < COUNT_OF(endings))
        return endings[event];
    count_spent_fuel();
    if (progress.steps > run.limits.max_steps)
        return OUTCOME_STEP_LIMIT;
    if (system_interrupted() && !run.limits.ignores_interrupts)
        return OUTCOME_INTERRUPTED;
    if (event == KAREL_AT_LAST_LIGHT) {
        progress.was_all_lit = true;
        karel_now.unlit = NEVER_ZERO;
        if (run.immediate)
            return OUTCOME_SOLVED;
    }
    Outcome outcome = watching_loops() ? watch(site, event, region_order) : OUTCOME_RUNNING;
    refuel();
    return outcome;
}

void karel_poll(int site, enum karel_event event)
{
    Outcome outcome = machine_check(site, event, NOT_IN_REGION);
    if (outcome != OUTCOME_RUNNING)
        machine_end(site, outcome);
}

void machine_before_step(int site, Deed deed)
{
    karel_poll(site, KAREL_AT_STEP);
    progress.site = site;
    progress.deed = deed;
    if (progress.steps >= run.until || (run.test && run.test(run.context, &progress))) {
        coroutine_yield();
        refuel();
    }
}

void karel_do_hurry(int change)
{
    progress.hurry += change;
}

void *machine_enter_region(void)
{
    watcher_enter_region((int)(karel_now.call - calls));
    karel_now.fuel -= karel_now.owed;
    karel_now.owed = 0;
    return run.until == MOST_STEPS && !run.test ? run.spare_stack : NULL;
}

static void run_program(void)
{
    refuel();
    if (run.has_lights && karel_now.unlit == 0)
        karel_poll(NO_SITE, KAREL_AT_LAST_LIGHT);
    run.program->main();
    if (!run.has_lights)
        machine_end(NO_SITE, OUTCOME_FINISHED);
    machine_end(NO_SITE, karel_now.unlit == NEVER_ZERO ? OUTCOME_SOLVED : OUTCOME_UNSOLVED);
}

/* Only C's own recursion, which the depth limit does not see, can get here. */
static void on_stack_overflow(void)
{
    machine_end(NO_SITE, OUTCOME_TOO_DEEP);
}

void machine_interrupt_at_once(void)
{
    if (coroutine_is_running())
        machine_end(NO_SITE, OUTCOME_INTERRUPTED);
}

void machine_start(const Program *program, const World *world, Limits limits)
{
    run.program = program;
    run.limits = limits;
    run.immediate = world->immediate;
    board_load(world);
    run.has_lights = world->language == KAREL_LANGUAGE_ROBOTIN && world_lights(world) > 0;
    karel_now.unlit = run.has_lights ? world_count(world, KAREL_LIGHT_OFF) : 0;
    karel_now.call = calls;
    karel_now.call_limit = calls + limits.max_depth;
    karel_now.fuel = karel_now.owed = fuel_given = 0;
    progress = (Progress){.site = NO_SITE, .endless_site = NO_SITE, .calls = calls};
    watcher_start(0);
    size_t frame = FRAME_BYTES + sizeof(int) * (size_t)program->nesting;
    run.spare_stack =
        coroutine_start(run_program, (size_t)limits.max_depth * frame + SPARE_STACK_BYTES, on_stack_overflow);
    if (!run.spare_stack)
        out_of_memory();
}

const Progress *machine_run(long long until, PauseTest *test, void *context)
{
    run.until = until;
    run.test = test;
    run.context = context;
    bool already_there = progress.site != NO_SITE && progress.steps >= until;
    if (progress.outcome == OUTCOME_RUNNING && !already_there)
        coroutine_resume();
    return &progress;
}

/* A saved run is this, then the open calls, the squares and the coroutine. */
typedef struct {
    struct karel_state karel_now;
    Progress progress;
    int calls[];
} Saved;

static size_t calls_size(void)
{
    return sizeof *calls * (size_t)progress.depth;
}

size_t machine_saved_size(void)
{
    return sizeof(Saved) + calls_size() + board_size() + coroutine_saved_size();
}

void machine_save(void *copy)
{
    Saved *saved = copy;
    saved->karel_now = karel_now;
    saved->progress = progress;
    karel_square *squares = mempcpy(saved->calls, calls, calls_size());
    board_save(squares);
    coroutine_save(squares + board_size());
}

const Progress *machine_restore(const void *copy)
{
    const Saved *saved = copy;
    karel_now = saved->karel_now;
    progress = saved->progress;
    fuel_given = karel_now.fuel;
    memcpy(calls, saved->calls, calls_size());
    const karel_square *squares = (const karel_square *)(saved->calls + progress.depth);
    board_restore(squares);
    coroutine_restore(squares + board_size());
    watcher_start(progress.steps);
    return &progress;
}
