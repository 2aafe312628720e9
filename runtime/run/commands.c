/* The commands as functions: karel_do_ for plain C, and karel_at_ for the stepped form, which is where a run is handed
 * over to a region, the optimised code, and taken back.
 *
 * A region knows no limit and no ending. Wherever something unusual is about to happen (a crash, a STOP, code that it
 * left out, no more fuel) it returns the number of an exit, and the stepped form goes on from that exit's site. So
 * every result comes from the one set of rules.
 *
 * Going in and coming out are mirror images. An exit says what the region's variables lag behind by, and in which
 * inlined calls and unrolled passes it stands. Coming out adds the lag and writes those scopes onto the stacks. Going
 * in, at a poll, checks that the stacks end in those scopes, takes them off, and subtracts the lag. */
#include "runtime/base/commands.h"
#include "runtime/run/crash.h"
#include "runtime/run/fuel.h"
#include "runtime/run/open_calls.h"

#include <assert.h>

/* In slow steps, what going in and out takes, and the entrances that can be looked at in one. */
enum { HAND_OVER_STEPS = 32, ENTRANCES_A_STEP = 4 };

static struct karel_scope scope_of(const struct karel_region *region, int scope)
{
    return scope < 0 ? (struct karel_scope){0} : region->scopes[scope];
}

/* Innermost first, since the slots under a packed call hold nothing. */
static bool is_in_scopes(const Machine *machine, const struct karel_region *region, int scope)
{
    const int *call = karel_now.call;
    const int *left = karel_now.left;
    for (; scope >= 0; scope = region->scopes[scope].outer) {
        const struct karel_scope *each = &region->scopes[scope];
        int loops = machine->sites[each->site].loops;
        if (each->passes_left ? left[loops] != each->passes_left : call == machine->calls || *--call != each->site)
            return false;
        left -= each->passes_left ? 0 : loops;
    }
    return true;
}

/* The steps for which a region may be given fuel, so that even at its next poll no limit has been passed. */
static long long safe_steps(Machine *machine, const struct karel_region *region, const int *call)
{
    int longest_walk = 2 * MAX(machine->board.width, machine->board.height);
    long long steps = fuel_plan(machine) - region->steps - region->walks * longest_walk - 1;
    bool interrupted = system_interrupted() && !machine->limits.ignores_interrupts;
    return karel_now.call_limit - call < region->room || karel_now.watched || interrupted ? 0 : MIN(steps, FULL_TANK);
}

static void go_in(const struct karel_region *region, const struct karel_exit *poll)
{
    karel_now.at -= poll->offset;
    karel_now.call -= scope_of(region, poll->scope).calls;
    karel_now.left -= scope_of(region, poll->scope).loops;
}

static void come_out(Machine *machine, const struct karel_region *region, const struct karel_exit *exit)
{
    open_calls_write_scopes(machine, region, exit->scope, karel_now.call, karel_now.left);
    karel_now.left += scope_of(region, exit->scope).loops;
    karel_now.call += scope_of(region, exit->scope).calls;
    karel_now.at += exit->offset;
    karel_face(exit->heading);
    assert(*karel_now.at >= 0 && (*karel_now.at <= karel_now.capacity || KAREL_IS_LIGHT(*karel_now.at)));
    assert(karel_now.call <= karel_now.call_limit);
    machine->run.site = exit->site;
    machine->run.hurries = machine->program->code->tables.hurries ? UNKNOWN_HURRIES : 0;
}

/* Returns the exit at which the region cannot go on, or the other form is to. */
static int run_region(Machine *machine, const struct karel_region *region, int exit)
{
    ProgramCode *code = machine->program->code;
    const Progress *progress = &machine->run.progress;
    while (race_runner(&machine->race, code)->region == region) {
        long long steps = safe_steps(machine, region, karel_now.call);
        if (steps <= 0)
            break;
        fuel_give(machine, MIN(steps, race_plan(&machine->race, code, progress->steps)));
        karel_now.fuel += region->exits[exit].cost;
        exit = region->run(exit);
        karel_now.fuel -= region->exits[exit].cost;
        bool wants_fuel = karel_now.fuel < 0 && exit < region->polls;
        fuel_count(machine);
        if (!wants_fuel)
            break;
        race_review(&machine->race, code, progress->steps);
    }
    assert(progress->steps <= MIN(machine->until, machine->limits.max_steps));
    return exit;
}

static void close_regions(Machine *machine, long long steps)
{
    machine->closed_until = machine->run.progress.steps + steps;
    fuel_refill(machine);
}

/* Of the polls that fit, the one inside the most calls, from where the region can return the furthest; or -1. */
static int find_entrance(const Machine *machine, const Entrances *entrances, int site, int *tried)
{
    const struct karel_region *region = entrances->region;
    int best = -1;
    int most_calls = -1;
    for (int poll = entrances->first[site] - 1; poll >= 0; poll = entrances->next[poll] - 1, ++*tried) {
        const struct karel_exit *each = &region->exits[poll];
        int calls = scope_of(region, each->scope).calls;
        if (each->heading == karel_now.heading && calls > most_calls && is_in_scopes(machine, region, each->scope)) {
            best = poll;
            most_calls = calls;
        }
    }
    return best;
}

static void stay_in_region(Machine *machine, const struct karel_region *region, int poll)
{
    if (machine->packed_by != region)
        open_calls_unpack_all(machine);
    machine->packed_by = region->calls ? region : NULL;
    if (region->walks)
        board_measure_walks(&machine->board);
    go_in(region, &region->exits[poll]);
    int exit = run_region(machine, region, poll);
    come_out(machine, region, &region->exits[exit]);

    machine->program->code->slow_steps += exit < region->polls ? 0 : HAND_OVER_STEPS;
    fuel_refill(machine);
    machine->just_left = machine->entrances && machine->entrances[machine->run.site];
}

/* Returns only if no region can take the run from this site. Otherwise the run goes on from where the region left. */
static void region_try(Machine *machine, int site)
{
    bool refused = machine->just_left;
    machine->just_left = false;
    if (refused || karel_now.fuel < 0)
        return;
    fuel_count_slow_steps(machine);
    int tried = 0;
    const Entrances *entrances = race_runner(&machine->race, machine->program->code);
    int poll = find_entrance(machine, entrances, site, &tried);
    machine->program->code->slow_steps += tried / ENTRANCES_A_STEP;
    if (poll < 0) {
        close_regions(machine, tried / (ENTRANCES_A_STEP * HAND_OVER_STEPS));
        return;
    }
    const struct karel_region *region = entrances->region;
    int inlined_calls = scope_of(region, region->exits[poll].scope).calls;
    if (safe_steps(machine, region, karel_now.call - inlined_calls) <= 0) {
        if (karel_now.call_limit - karel_now.call < region->room) /* One that inlines less might fit. */
            machine->program->code->slow_steps += HAND_OVER_STEPS;
        close_regions(machine, HAND_OVER_STEPS + tried);
        return;
    }
    stay_in_region(machine, region, poll);
    JUMP(machine->escape);
}

/* The stepped form says where it is, which is how hot code is found, and where a run changes over to a region. */
static inline Visits *arrive(int site)
{
    if (machine_now->entrances && machine_now->entrances[site])
        region_try(machine_now, site);
    Visits *visits = &machine_now->visits[site];
    visits->facing[karel_now.heading]++;
    return visits;
}

/* As a processor does, this expects the answer that came after the same latest answers last time. */
static inline bool note_answer(Visits *visits, bool answer)
{
    static bool expected[1 << 12];
    static unsigned latest;
    visits->yes += answer;
    visits->surprises += expected[latest] != answer;
    expected[latest] = answer;
    latest = (2 * latest + answer) % sizeof expected;
    return answer;
}

#define ACTION(constant, name, ...) \
    void karel_do_##name(int site)  \
    {                               \
        karel_last_site = site;     \
        karel_inline_##name(site);  \
    }                               \
    void karel_at_##name(int site)  \
    {                               \
        arrive(site);               \
        karel_inline_##name(site);  \
    }

#define SENSE(constant, name, ...)                             \
    bool karel_do_##name(int site)                             \
    {                                                          \
        karel_last_site = site;                                \
        return karel_inline_##name(site);                      \
    }                                                          \
    int karel_at_##name(int site)                              \
    {                                                          \
        Visits *visits = arrive(site);                         \
        return note_answer(visits, karel_inline_##name(site)); \
    }

EACH_ACTION(ACTION)
EACH_SENSE(SENSE)
ACTION(, loop)

bool karel_do_pass(int site)
{
    karel_last_site = site;
    return karel_inline_pass(site);
}

void karel_do_enter(int site)
{
    karel_last_site = site;
    karel_inline_enter(site);
}

void karel_do_leave(int site)
{
    karel_inline_leave(site);
}

void karel_do_hurry(int change)
{
    machine_now->run.hurries += change;
}

void karel_at_pass(int site)
{
    arrive(site);
    karel_inline_pass(site);
}

void karel_at_hurry(int site)
{
    arrive(site);
}

void karel_at_count(int site, int passes)
{
    arrive(site);
    karel_now.left[machine_now->sites[site].loops] = passes;
}

int karel_at_again(int site)
{
    arrive(site);
    return --karel_now.left[machine_now->sites[site].loops];
}

void karel_at_call(int site)
{
    Visits *visits = arrive(site);
    visits->deepest = MAX(visits->deepest, (unsigned)(karel_now.call - machine_now->calls));
    karel_inline_enter(site);
    karel_now.left += machine_now->sites[site].loops;
    machine_now->run.hurries += machine_now->sites[site].hurries;
}

/* The site after a call's is where it comes back to. A region can return only from a call that it made. */
int karel_at_return(int site)
{
    if (karel_now.call == machine_now->calls) {
        fuel_finish(machine_now);
        return NO_SITE;
    }
    if (karel_now.call[-1] < 0) {
        arrive(site);
        open_calls_unpack_innermost(machine_now);
    } else {
        machine_now->visits[site].facing[karel_now.heading]++;
        machine_now->just_left = false;
    }
    int call = *--karel_now.call;
    karel_now.left -= machine_now->sites[call].loops;
    machine_now->run.hurries -= machine_now->sites[call].hurries;
    return call + 1;
}
