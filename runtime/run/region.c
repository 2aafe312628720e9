/* The runtime's side of optimised code: at a stop, it works out the state in which the plain code would be. */
#include "runtime/run/board.h"
#include "runtime/run/machine.h"

/* Regions never call out, so one is running at most. */
static const struct karel_region *running;

int *karel_region_enter(const struct karel_region *region)
{
    if (karel_now.call_limit - karel_now.call < region->room)
        return NULL;
    if (region->walks)
        board_measure_walks();
    running = region;
    return machine_enter_region();
}

static void write_sites(int *call, int frame)
{
    for (; frame >= 0; frame = running->frames[frame].outer)
        call[running->frames[frame].depth] = running->frames[frame].site;
}

/* The region skips the slots of inlined calls, and notes in each real call's the number of its frame. */
static _Noreturn void end_run(const struct karel_stop *stop, const int *base, Outcome outcome)
{
    int *call = karel_now.call;
    write_sites(call, stop->frame);
    karel_now.call += stop->frame < 0 ? 0 : running->frames[stop->frame].depth + 1;
    while (call > base) {
        int frame = call[-1];
        call -= running->frames[frame].depth + 1;
        write_sites(call, frame);
    }
    machine_end(stop->site, outcome);
}

long long karel_region_poll(int number, karel_square *at, long long fuel, int *call)
{
    const struct karel_stop *stop = &running->stops[number];
    int *base = karel_now.call;
    karel_now.at = at + stop->offset;
    karel_now.way = &karel_ways[stop->heading];
    karel_now.fuel = fuel - stop->cost;
    karel_now.call = call;
    *karel_now.at = (karel_square)(*karel_now.at + stop->marks);
    Outcome outcome = machine_check(stop->site, (enum karel_event)stop->event, stop->order);
    if (outcome != OUTCOME_RUNNING)
        end_run(stop, base, outcome);
    *karel_now.at = (karel_square)(*karel_now.at - stop->marks);
    karel_now.call = base;
    return karel_now.fuel + stop->cost;
}

void karel_region_end(int stop, karel_square *at, long long fuel, int *call)
{
    karel_region_poll(stop, at, fuel, call);
    __builtin_unreachable();
}
