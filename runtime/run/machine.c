/* Starts a machine, runs it in whichever form its program has, and copies its run out and in. */
#include "runtime/run/machine.h"
#include "runtime/run/crash.h"
#include "runtime/run/fuel.h"
#include "runtime/run/open_calls.h"

#include <stdlib.h>

enum {
    FRAME_BYTES = 256,           /* for a call in plain C, apart from its loops' counters */
    SPARE_STACK_BYTES = 8 << 20, /* for the C library, in programs written by hand */
    CUSHION_BYTES = 64 << 10,
};

static const double SECONDS_BETWEEN_LOOKS = 0.05;
static const double SECONDS_FOR_C = 2, SECONDS_A_STEP = 1e-7; /* of the processor */

static void stop_thread(Machine *machine)
{
    if (!machine->thread)
        return;
    if (machine->run.progress.outcome == OUTCOME_RUNNING) {
        machine->run.progress.outcome = OUTCOME_INTERRUPTED;
        thread_resume(machine->thread);
    }
    thread_free(machine->thread);
    machine->thread = NULL;
}

static void release(void *thing)
{
    Machine *machine = thing;
    /* All that a running program uses stays until the process ends. */
    if (machine->thread && !thread_wait(machine->thread, 0))
        return;
    stop_thread(machine);
    free(machine->calls ? machine->calls - 1 : NULL);
    free(machine->counters);
    free(machine->shown_calls);
    arena_free(machine->arena);
}

Machine *machine_new(Arena *arena)
{
    Arena *own = arena_new();
    Machine *machine = ARENA_NEW(own, Machine, 1);
    machine->arena = own;
    machine->board = board_new(own);
    machine->watched_squares = arena_adopt(own, malloc(MOST_WORLD_SIDE * MOST_WORLD_SIDE));
    arena_defer(arena, release, machine);
    return machine;
}

static int *replace_ints(int *old, size_t count)
{
    free(old);
    return allocated(malloc(sizeof(int) * count));
}

static void make_room(Machine *machine, int calls)
{
    if (calls >= machine->call_room) {
        machine->call_room = calls + 1;
        machine->calls = replace_ints(machine->calls ? machine->calls - 1 : NULL, (size_t)calls + 1) + 1;
        machine->calls[-1] = 0; /* A region looks here when the main program returns. */
        machine->shown_calls = replace_ints(machine->shown_calls, (size_t)calls + 1);
    }
    bool has_counters = machine->program->code && !machine->program->main;
    size_t counters = has_counters ? (size_t)calls * (size_t)machine->program->code->tables.nesting : 0;
    if (counters + MOST_REGION_COUNTERS > machine->counter_room) {
        machine->counter_room = counters + MOST_REGION_COUNTERS;
        machine->counters = replace_ints(machine->counters, machine->counter_room);
    }
}

void machine_start(Machine *machine, const Program *program, const World *world, Limits limits)
{
    stop_thread(machine);
    const ProgramCode *code = program->code;
    machine->program = program;
    machine->limits = limits;
    machine->immediate = world->immediate;
    machine->has_lights = world->language == KAREL_LANGUAGE_ROBOTIN && world_lights(world) > 0;
    machine->sites = code ? code->tables.sites : NULL;
    machine->visits = code ? code->visits : NULL;
    machine->packed_by = NULL;
    machine->closed_until = 0;
    machine->race = race_new();
    make_room(machine, limits.max_depth);
    board_load(&machine->board, world);
    machine->state = (struct karel_state){
        .at = board_at(&machine->board, world->robot),
        .heading = (int)world->heading,
        .call = machine->calls,
        .call_limit = machine->calls + limits.max_depth,
        .left = machine->counters,
        .home = board_at(&machine->board, world->home),
        .capacity = world->capacity,
        .unlit = machine->has_lights ? world_count(world, KAREL_LIGHT_OFF) : 0,
    };
    machine->run.progress = (Progress){.site = NO_SITE, .endless_site = NO_SITE};
    machine->run.site = code ? code->tables.first_site : 0;
    machine->run.hurries = 0;
    watcher_start(&machine->run.watcher, limits.unwatched_steps);
    if (program->interpreter)
        program->interpreter->start(machine);
}

/* The commands leave it by longjmp, to pause, to end, or after a region has moved the run on. */
static void run_stepped(Machine *machine)
{
    if (SET_JUMP(machine->escape) == 0)
        fuel_resume(machine);
    ProgramCode *code = machine->program->code;
    for (int site = machine->run.site; site != NO_SITE;) {
        karel_piece *piece = code->tables.pieces[(unsigned)site / KAREL_PIECE_SITES];
        site = (piece ? piece : code->compile_piece(code, site / KAREL_PIECE_SITES))(site);
    }
}

static void run_interpreted(Machine *machine)
{
    if (SET_JUMP(machine->escape) != 0)
        return;
    fuel_resume(machine);
    machine->program->interpreter->run(machine);
}

/* A program that writes past the end of a local array meets the cushion, and not the frames that report its crash. */
static __attribute__((noinline)) void call_main(const Program *program)
{
    volatile char cushion[CUSHION_BYTES];
    cushion[0] = 0;
    program->main();
    (void)cushion[0];
}

static void run_plain(void *context)
{
    Machine *machine = context;
    if (SET_JUMP(machine->escape) != 0)
        return;
    fuel_resume(machine);
    karel_last_site = NO_SITE;
    call_main(machine->program);
    fuel_end_of_program(machine);
}

/* False if there is nothing to do. */
static bool take_turn(Machine *machine, long long until, PauseTest *test, void *context)
{
    const Progress *progress = &machine->run.progress;
    if (progress->outcome != OUTCOME_RUNNING || (progress->site != NO_SITE && progress->steps >= until))
        return false;
    machine->until = until;
    machine->test = test;
    machine->context = context;
    machine_now = machine;
    karel_now = machine->state;
    karel_face(karel_now.heading);
    return true;
}

static void resume_plain(Machine *machine)
{
    const ProgramCode *code = machine->program->code;
    size_t frame = FRAME_BYTES + sizeof(int) * (size_t)(code ? code->tables.nesting : MOST_NESTING);
    if (!machine->thread)
        machine->thread = thread_new(run_plain, crash_on_fault, machine,
                                     (size_t)machine->limits.max_depth * frame + SPARE_STACK_BYTES);
    thread_resume(machine->thread);
}

void machine_set_going(Machine *machine, long long until)
{
    if (take_turn(machine, until, NULL, NULL))
        resume_plain(machine);
}

const Progress *machine_wait(Machine *machine, double seconds)
{
    return !machine->thread || thread_wait(machine->thread, seconds) ? &machine->run.progress : NULL;
}

/* The run of plain C as it stands, ended by the fault or else by Ctrl-C. It is left running, since it may be inside
 * malloc or printf. */
static Progress abandon(Machine *machine, Fault fault)
{
    machine->state = karel_now;
    Progress last_seen = fuel_progress(machine);
    last_seen.outcome = OUTCOME_INTERRUPTED;
    last_seen.site = NO_SITE;
    last_seen.depth = 0;
    if (fault)
        crash_note(&last_seen, fault, 0);
    return last_seen;
}

/* A step limit must end C that loops without making steps, too. */
static bool is_out_of_time(const Machine *machine)
{
    double allowed = SECONDS_FOR_C + SECONDS_A_STEP * (double)machine->run.progress.steps;
    return program_language(machine->program)->has_variables && machine->limits.max_steps < MOST_STEPS &&
           thread_seconds(machine->thread) > allowed;
}

/* After Ctrl-C a program gets a moment to reach a poll. */
static const Progress *wait_for_plain(Machine *machine)
{
    bool interrupted = false;
    do {
        interrupted = system_interrupted();
        if (thread_wait(machine->thread, SECONDS_BETWEEN_LOOKS))
            return &machine->run.progress;
    } while (!interrupted && !is_out_of_time(machine));
    thread_abandon(machine->thread);
    Progress *last_seen = ARENA_NEW(machine->arena, Progress, 1);
    *last_seen = abandon(machine, interrupted ? FAULT_NONE : FAULT_OUT_OF_TIME);
    return last_seen;
}

const Progress *machine_run(Machine *machine, long long until, PauseTest *test, void *context)
{
    if (!take_turn(machine, until, test, context))
        return &machine->run.progress;
    if (machine->program->main) {
        resume_plain(machine);
        return wait_for_plain(machine);
    }
    if (machine->program->interpreter)
        run_interpreted(machine);
    else
        run_stepped(machine);
    machine->run.site = machine->run.progress.site;
    return &machine->run.progress;
}

Bytes program_printed(const Program *program, const Progress *moment)
{
    return (Bytes){program->interpreter ? program->interpreter->printed : NULL, (size_t)moment->printed};
}

Point machine_robot_now(void)
{
    return board_point(&machine_now->board, karel_now.at);
}

void machine_store(const Machine *machine, World *world)
{
    board_save(&machine->board, world->squares);
    world->robot = board_point(&machine->board, machine->state.at);
    world->heading = (Heading)machine->state.heading;
}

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
    Saved *saved = allocated(realloc(snapshot->bytes, size));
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
    machine->race = race_new();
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
