#include "runtime/run/open_calls.h"

void open_calls_write_scopes(const Machine *machine, const struct karel_region *region, int scope, int *call, int *left)
{
    for (; scope >= 0; scope = region->scopes[scope].outer) {
        const struct karel_scope *each = &region->scopes[scope];
        if (each->passes_left)
            left[each->loops + machine->sites[each->site].loops] = each->passes_left;
        else
            call[each->calls - 1] = each->site;
    }
}

static void unpack_call(const Machine *machine, int *call, int *left)
{
    const struct karel_scope *scope = &machine->packed_by->scopes[~call[-1]];
    open_calls_write_scopes(machine, machine->packed_by, ~call[-1], call - scope->calls, left - scope->loops);
}

void open_calls_unpack(const Machine *machine, int *calls, int depth, int *left)
{
    for (int *call = calls + depth; machine->packed_by && call > calls; left -= machine->sites[*--call].loops)
        if (call[-1] < 0)
            unpack_call(machine, call, left);
}

void open_calls_unpack_all(Machine *machine)
{
    open_calls_unpack(machine, machine->calls, (int)(karel_now.call - machine->calls), karel_now.left);
    machine->packed_by = NULL;
}

void open_calls_unpack_innermost(Machine *machine)
{
    unpack_call(machine, karel_now.call, karel_now.left);
}

const int *open_calls_sites(Machine *machine)
{
    if (!machine->packed_by)
        return machine->calls;
    int depth = machine->run.progress.depth;
    memcpy(machine->shown_calls, machine->calls, sizeof(int) * (size_t)depth);
    open_calls_unpack(machine, machine->shown_calls, depth, machine->state.left);
    return machine->shown_calls;
}

int open_calls_count_hurries(Machine *machine)
{
    if (machine->run.hurries >= UNKNOWN_HURRIES / 2) {
        machine->state = karel_now;
        const int *calls = open_calls_sites(machine);
        machine->run.hurries = 0;
        for (int i = 0; i < machine->run.progress.depth; i++)
            machine->run.hurries += machine->sites[calls[i]].hurries;
    }
    return machine->run.hurries;
}
