#include "runtime/run/replay.h"

#include "runtime/run/fuel.h"
#include "runtime/run/rules.h"

#define RECORDED_CASE(constant, name, ...) \
    case RECORDED_##name: (void)karel_inline_##name(step->line); break;

static void perform(const RecordedStep *step)
{
    switch (step->command) {
        EACH_RECORDED(RECORDED_CASE)
    }
}

/* Writes only the calls that differ from those that are open. */
static void open_calls(Machine *machine, const RecordedCall *calls, int wanted, int open)
{
    karel_now.call = machine->calls + calls[wanted].depth;
    while (wanted != open)
        if (calls[open].depth > calls[wanted].depth) {
            open = calls[open].outer;
        } else {
            machine->calls[calls[wanted].depth - 1] = calls[wanted].line;
            wanted = calls[wanted].outer;
        }
}

/* A command that ended the run is the record's last step, and ends the replay by itself. Any other end comes after. */
static int play(int site)
{
    (void)site;
    Machine *machine = machine_now;
    const Record *record = machine->program->remote->record;
    int open = 0;
    for (long long next = fuel_progress(machine).steps; next < record->step_count; next++) {
        const RecordedStep *step = &record->steps[next];
        open_calls(machine, record->calls, step->call, open);
        open = step->call;
        machine->run.hurries = step->hurries;
        perform(step);
    }
    const Progress *end = &record->end;
    bool keeps_calls = end->outcome == OUTCOME_TOO_DEEP && record->step_count > 0;
    open_calls(machine, record->calls, keeps_calls ? record->steps[record->step_count - 1].call : 0, 0);
    if (outcome_takes_a_moment(end->outcome))
        karel_before(end->site > 0 ? end->site : 1, KAREL_STOPS);
    machine->run.progress.fault = end->fault;
    machine->run.progress.fault_came_later = end->fault_came_later;
    fuel_end(machine, end->site, end->outcome);
}

ProgramCode *replay_code(Arena *arena, int lines)
{
    ProgramCode *code = ARENA_NEW(arena, ProgramCode, 1);
    int pieces = lines / KAREL_PIECE_SITES + 1;
    code->tables.pieces = ARENA_NEW(arena, karel_piece *, pieces);
    for (int i = 0; i < pieces; i++)
        code->tables.pieces[i] = play;
    return code;
}

bool record_is_sound(const Record *record, int lines, int max_depth)
{
    bool sound = record->call_count > 0 && record->calls[0].depth == 0 && record->end.site >= NO_SITE &&
                 record->end.site <= lines;
    for (int i = 1; sound && i < record->call_count; i++) {
        const RecordedCall *call = &record->calls[i];
        sound = call->line > 0 && call->line <= lines && call->outer >= 0 && call->outer < i &&
                call->depth <= max_depth && call->depth == record->calls[call->outer].depth + 1;
    }
    for (const RecordedStep *step = record->steps; sound && step < record->steps + record->step_count; step++)
        sound = step->line > 0 && step->line <= lines && step->command < RECORDED_COUNT && step->call >= 0 &&
                step->call < record->call_count && step->printed >= 0 && (size_t)step->printed <= record->printed.size;
    return sound;
}

Bytes record_printed(const Record *record, const Progress *moment)
{
    bool within = moment->outcome == OUTCOME_RUNNING && moment->steps < record->step_count;
    return (Bytes){record->printed.start, within ? (size_t)record->steps[moment->steps].printed : record->printed.size};
}
