#include "runtime/run/fuel.h"

#include "runtime/run/open_calls.h"

#include <assert.h>

enum {
    STEPS_BETWEEN_REVIEWS = 1 << 14, /* of whether optimising would pay */
    FEW_SLOW_STEPS = 1 << 15,
    STEPS_A_SLOW_ONE = 256,
    NEVER_ZERO = 1 << 30, /* added to the unlit lights, once they have all been on */
};

_Static_assert(FULL_TANK + MOST_UNPOLLED_STEPS < KAREL_COST(1, 0), "the actions fit the lower bits of the fuel");

_Alignas(64) struct karel_state karel_now;
Machine *machine_now;

static void add_spent(const Machine *machine, long long *steps, long long *actions)
{
    unsigned long long spent = (unsigned long long)(machine->fuel_given - karel_now.fuel);
    *steps += (long long)(spent / KAREL_COST(1, 0));
    *actions += (long long)(spent % KAREL_COST(1, 0));
}

Progress fuel_progress(const Machine *machine)
{
    Progress progress = machine->run.progress;
    add_spent(machine, &progress.steps, &progress.actions);
    return progress;
}

void fuel_count(Machine *machine)
{
    Progress *progress = &machine->run.progress;
    assert(machine->fuel_given - karel_now.fuel <= KAREL_COST(1, 1) * (FULL_TANK + MOST_UNPOLLED_STEPS));
    add_spent(machine, &progress->steps, &progress->actions);
    progress->depth = (int)(karel_now.call - machine->calls);
    machine->fuel_given = karel_now.fuel;
}

/* Before there is a region, every step counts. After, those do that were not kept from it on purpose. */
static void count_slow_steps(Machine *machine)
{
    ProgramCode *code = machine->program->code;
    long long before = machine->run.progress.steps;
    fuel_count(machine);
    if (code && (machine->entrances || !code->forms[code->fastest].region))
        code->slow_steps += machine->run.progress.steps - before;
}

static void consider_optimising(const Machine *machine)
{
    ProgramCode *code = machine->program->code;
    if (code && code->consider_optimising && code->slow_steps >= code->patience)
        code->consider_optimising(code, machine->limits.max_depth);
}

/* An executable's region was made for its default world. In another, it may leave out too much. */
static void consider_falling_back(const Machine *machine, ProgramCode *code)
{
    if (code->fallback.region && code->slow_steps > FEW_SLOW_STEPS + machine->run.progress.steps / STEPS_A_SLOW_ONE)
        code->forms[FORM_BRANCHES] = code->fallback;
}

long long fuel_plan(Machine *machine)
{
    RunState *run = &machine->run;
    long long steps = run->progress.steps;
    long long past_limit = machine->limits.max_steps + 1 + run->progress.statements;
    long long until = machine->test ? steps + 1 : MIN(machine->until, past_limit);
    const Program *program = machine->program;
    karel_now.watched = false;
    bool may_be_proved_endless = !program_language(program)->has_variables && program->code->tables.may_loop;
    if (may_be_proved_endless && run->progress.cycle.passes == 0) {
        /* A step early, since a loop is seen before its first step polls. */
        long long from = watcher_next(&run->watcher, steps) - 1;
        karel_now.watched = steps >= from;
        until = MIN(until, karel_now.watched ? MAX(run->watcher.until, steps + 1) : from);
    }
    return until - steps;
}

void fuel_give(Machine *machine, long long steps)
{
    assert(steps >= 0 && steps <= FULL_TANK);
    karel_now.fuel = machine->fuel_given = KAREL_COST(steps, 0) - 1;
}

void fuel_refill(Machine *machine)
{
    long long allowed = MIN(fuel_plan(machine), FULL_TANK);
    const ProgramCode *code = machine->program->main ? NULL : machine->program->code;
    long long closed_for = machine->closed_until - machine->run.progress.steps;
    bool open = code && !machine->test && !karel_now.watched && closed_for <= 0;
    machine->entrances = open ? race_runner(&machine->race, code)->first : NULL;
    if (open)
        allowed = MIN(allowed, race_plan(&machine->race, code, machine->run.progress.steps));
    if (closed_for > 0)
        allowed = MIN(allowed, closed_for);
    bool may_change = code && (code->consider_optimising || code->fallback.region);
    fuel_give(machine, may_change ? MIN(allowed, STEPS_BETWEEN_REVIEWS) : allowed);
}

/* At a pause the step that comes next has polled already, so it gets fuel. At the start it has not. */
void fuel_resume(Machine *machine)
{
    /* Many short runs add up too, though none of them polls. */
    if (machine->run.progress.site == NO_SITE && !machine->test)
        consider_optimising(machine);
    race_resume(&machine->race, machine->program->code, machine->run.progress.steps);
    fuel_refill(machine);
    if (machine->run.progress.site == NO_SITE && (machine->test || machine->until == 0))
        fuel_give(machine, 0);
    if (machine->has_lights && karel_now.unlit == 0)
        karel_all_lit(NO_SITE);
}

static void put_away(Machine *machine)
{
    machine->state = karel_now;
    machine->run.site = NO_SITE;
}

static _Noreturn void escape(Machine *machine)
{
    put_away(machine);
    JUMP(machine->escape);
}

static bool is_past_limit(const Machine *machine)
{
    return robot_steps(&machine->run.progress) > machine->limits.max_steps;
}

void fuel_pause(Machine *machine, int site)
{
    fuel_count(machine);
    machine->run.progress.site = site;
    escape(machine);
}

static void note_end(Machine *machine, int site, Outcome outcome)
{
    Progress *progress = &machine->run.progress;
    count_slow_steps(machine);
    open_calls_unpack_all(machine);
    progress->outcome = is_past_limit(machine) ? OUTCOME_STEP_LIMIT : outcome;
    progress->site = progress->outcome == OUTCOME_SOLVED ? NO_SITE : site;
    progress->calls = machine->calls;
}

void fuel_end(Machine *machine, int site, Outcome outcome)
{
    note_end(machine, site, outcome);
    escape(machine);
}

void fuel_finish(Machine *machine)
{
    Outcome lights = karel_now.unlit == NEVER_ZERO ? OUTCOME_SOLVED : OUTCOME_UNSOLVED;
    note_end(machine, NO_SITE, machine->has_lights ? lights : OUTCOME_FINISHED);
    put_away(machine);
}

void fuel_end_of_program(Machine *machine)
{
    fuel_finish(machine);
    JUMP(machine->escape);
}

void karel_end(int site, enum karel_ending ending)
{
    static const Outcome outcomes[] = {[KAREL_HIT_WALL] = OUTCOME_HIT_WALL,
                                       [KAREL_NO_MARK] = OUTCOME_NO_MARK,
                                       [KAREL_SQUARE_FULL] = OUTCOME_SQUARE_FULL,
                                       [KAREL_TOO_DEEP] = OUTCOME_TOO_DEEP,
                                       [KAREL_STOPPED] = OUTCOME_STOPPED};
    fuel_end(machine_now, site, outcomes[ending]);
}

void karel_all_lit(int site)
{
    Machine *machine = machine_now;
    fuel_count(machine);
    if (is_past_limit(machine))
        fuel_end(machine, site, OUTCOME_STEP_LIMIT);
    machine->run.progress.was_all_lit = true;
    karel_now.unlit = NEVER_ZERO;
    if (machine->immediate)
        fuel_end(machine, site, OUTCOME_SOLVED);
}

void karel_watch(int site, enum karel_sight sight)
{
    Machine *machine = machine_now;
    Progress *progress = &machine->run.progress;
    int depth = (int)(karel_now.call - machine->calls);
    if (!watcher_cares(&machine->run.watcher, sight, depth))
        return;
    LoopSighting now = {sight,
                        depth,
                        site,
                        progress->steps,
                        progress->actions,
                        (int)(karel_now.at - machine->board.squares),
                        karel_now.heading};
    add_spent(machine, &now.steps, &now.actions);
    Cycle cycle = watcher_see(&machine->run.watcher, &now, &machine->board, machine->watched_squares);
    if (machine->run.watcher.until <= now.steps) { /* It has given up, so the next step polls and opens the region. */
        fuel_count(machine);
        fuel_give(machine, 0);
    }
    if (cycle.passes == 0)
        return;
    progress->cycle = cycle;
    progress->endless_site = site;
    karel_now.watched = false;
    if (!machine->limits.lets_endless_play || !cycle.acts)
        fuel_end(machine, site, OUTCOME_ENDLESS);
}

static void pause_machine(Machine *machine)
{
    if (!machine->thread)
        escape(machine);
    machine->state = karel_now;
    thread_pause(machine->thread);
    if (machine->run.progress.outcome != OUTCOME_RUNNING)
        JUMP(machine->escape);
}

void fuel_count_slow_steps(Machine *machine)
{
    count_slow_steps(machine);
    ProgramCode *code = machine->program->code;
    if (!code || machine->test || karel_now.watched)
        return;
    consider_optimising(machine);
    consider_falling_back(machine, code);
    race_review(&machine->race, code, machine->run.progress.steps);
}

void karel_poll(int site, enum karel_step_kind kind)
{
    Machine *machine = machine_now;
    Progress *progress = &machine->run.progress;
    fuel_count_slow_steps(machine);
    if (is_past_limit(machine))
        fuel_end(machine, site, OUTCOME_STEP_LIMIT);
    if (system_interrupted() && !machine->limits.ignores_interrupts)
        fuel_end(machine, site, OUTCOME_INTERRUPTED);
    progress->site = site;
    progress->kind = kind;
    if (progress->steps >= machine->until || machine->test) {
        progress->hurry = open_calls_count_hurries(machine) + (machine->sites ? machine->sites[site].hurries : 0);
        if (progress->steps >= machine->until || machine->test(machine->context, progress))
            pause_machine(machine);
    }
    fuel_refill(machine);
}
