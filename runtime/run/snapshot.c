#include "runtime/run/snapshot.h"

#include "runtime/run/open_calls.h"

#include <stdlib.h>
#include <string.h>

/* After it come the open calls, the counters, the squares and, if it has one, the watcher's copy of them. */
typedef struct {
    RunState run;
    size_t interpreted; /* where the interpreter's state starts, which comes last */
    Point robot;
    int heading, unlit;
    int outer_counters; /* those of all calls but the innermost */
    int stacks[];
} Saved;

static size_t counter_count(const Machine *machine, int outer_counters)
{
    const ProgramCode *code = machine->program->code;
    return code ? (size_t)outer_counters + (size_t)code->tables.nesting : 0;
}

static size_t own_size(const Machine *machine)
{
    size_t counters = counter_count(machine, (int)(machine->state.left - machine->counters));
    return sizeof(Saved) + sizeof(int) * ((size_t)machine->run.progress.depth + counters) +
           (machine->run.watcher.copied ? 2 : 1) * board_size(&machine->board);
}

size_t snapshot_size(const Machine *machine)
{
    const Interpreter *interpreter = machine->program->interpreter;
    return own_size(machine) + (interpreter ? interpreter->state_size(machine) : 0);
}

void snapshot_take(Snapshot *snapshot, const Machine *machine)
{
    size_t size = snapshot_size(machine);
    Saved *saved = realloc(snapshot->bytes, size);
    if (!saved)
        out_of_memory();
    *snapshot = (Snapshot){machine->run.progress.steps, saved, size};
    const struct karel_state *state = &machine->state;
    *saved = (Saved){machine->run,   own_size(machine), board_point(&machine->board, state->at),
                     state->heading, state->unlit,      (int)(state->left - machine->counters)};
    int depth = saved->run.progress.depth;
    int *counters = saved->stacks + depth;
    karel_square *squares = (karel_square *)(counters + counter_count(machine, saved->outer_counters));
    memcpy(saved->stacks, machine->calls, sizeof(int) * (size_t)depth);
    memcpy(counters, machine->counters, sizeof(int) * counter_count(machine, saved->outer_counters));
    open_calls_unpack(machine, saved->stacks, depth, counters + saved->outer_counters);
    board_save(&machine->board, squares);
    if (saved->run.watcher.copied)
        memcpy(squares + board_size(&machine->board), machine->watched_squares, board_size(&machine->board));
    if (machine->program->interpreter)
        machine->program->interpreter->save(machine, (char *)saved + saved->interpreted);
}

const Progress *snapshot_restore(const Snapshot *snapshot, Machine *machine)
{
    const Saved *saved = snapshot->bytes;
    int depth = saved->run.progress.depth;
    const int *counters = saved->stacks + depth;
    const karel_square *squares = (const karel_square *)(counters + counter_count(machine, saved->outer_counters));
    memcpy(machine->calls, saved->stacks, sizeof(int) * (size_t)depth);
    memcpy(machine->counters, counters, sizeof(int) * counter_count(machine, saved->outer_counters));
    board_restore(&machine->board, squares);
    if (saved->run.watcher.copied)
        memcpy(machine->watched_squares, squares + board_size(&machine->board), board_size(&machine->board));
    machine->run = saved->run;
    machine->run.progress.calls = saved->run.progress.calls ? machine->calls : NULL;
    machine->packed_by = NULL;
    machine->closed_until = 0;
    machine->state.at = board_at(&machine->board, saved->robot);
    machine->state.heading = saved->heading;
    machine->state.unlit = saved->unlit;
    machine->state.call = machine->calls + depth;
    machine->state.left = machine->counters + saved->outer_counters;
    if (machine->program->interpreter)
        machine->program->interpreter->restore(machine, (const char *)saved + saved->interpreted);
    return &machine->run.progress;
}

void snapshot_drop(Snapshot *snapshot)
{
    free(snapshot->bytes);
    *snapshot = (Snapshot){0};
}
