/* karelc's side of the worker. Waking another process takes far longer than a short run, so runs that are expected are
 * asked for all at once. If another is started in their place, the worker is dismissed, and a new one gets that run. */
#include "tools/box/worker.h"

#include "compiler/c/build.h"
#include "compiler/c/migrate.h"
#include "runtime/base/bounds.h"
#include "runtime/run/crash.h"
#include "runtime/run/replay.h"
#include "runtime/text/messages.h"
#include "runtime/world/world_file.h"
#include "tools/box/protocol.h"

#include <string.h>

/* The worker keeps to limits on the processor's time. These, on the clock, are for one that cannot. */
static const double SECONDS_TO_LOAD = 30, SECONDS_TO_RUN = 120;

/* The window may wait longer for the first moment, so that most runs are there before it is drawn. */
static const double SHORT_WAIT = 0.01, FIRST_WAIT = 0.1;

typedef struct {
    Remote remote; /* first, so that it leads back here */
    const Source *source;
    int lines;
    bool watched, alive;
    Channel channel;

    Arena *batch; /* holds the worlds that were expected */
    const World **expected;
    int expected_count, expected_started;
    Limits expected_limits;

    Arena *run; /* holds the rest */
    enum { NOT_ASKED, ASKED, ANSWERED } stage;
    bool was_expected;
    double deadline;
    World *world;
    Limits limits;
    Record record;
} Worker;

static void dismiss(Worker *self)
{
    if (self->alive)
        channel_close(&self->channel);
    self->alive = false;
    self->expected_count = self->expected_started = 0;
}

static void release(void *worker)
{
    dismiss(worker);
    arena_free(((Worker *)worker)->batch);
    arena_free(((Worker *)worker)->run);
}

static bool spawn(Worker *self, Bytes loaded[LOADED_PARTS], Diagnostics *diagnostics)
{
    self->alive = channel_spawn(&self->channel, C_WORKER_WORD);
    if (!self->alive)
        return report_file_error(diagnostics, self->source->name, _("cannot start the built program: %s"));
    Bytes load[] = {BYTES_OF(self->watched), bytes_of_text(self->source->name), bytes_of_text(self->source->text)};
    if (message_send(&self->channel, load, LOAD_PARTS) && channel_wait(&self->channel, SECONDS_TO_LOAD) &&
        message_receive(&self->channel, diagnostics->arena, loaded, LOADED_PARTS))
        return true;
    dismiss(self);
    return report_error(diagnostics, (Span){.source = self->source}, _("karelc could not get to the end of this C"));
}

static bool ask(Worker *self, const World *const *worlds, int count, Limits limits)
{
    Bytes loaded[LOADED_PARTS];
    Arena *scratch = arena_new();
    bool sound = self->alive || spawn(self, loaded, &(Diagnostics){.arena = scratch});
    arena_free(scratch);
    Outbox outbox = {0};
    for (int i = 0; i < count && sound; i++) {
        bool more = i + 1 < count;
        Bytes run[] = {BYTES_OF(limits), BYTES_OF(*worlds[i]), bytes_of_squares(worlds[i]), BYTES_OF(more)};
        sound = outbox_put(&outbox, &self->channel, run, RUN_PARTS);
    }
    return sound && outbox_send(&outbox, &self->channel);
}

static void expect(Remote *remote, const World *const *worlds, int count, Limits limits)
{
    Worker *self = (Worker *)remote;
    if (self->stage == ASKED || self->expected_started < self->expected_count)
        dismiss(self);
    self->stage = NOT_ASKED;
    arena_free(self->batch);
    self->batch = arena_new();
    self->expected = ARENA_NEW(self->batch, const World *, count);
    for (int i = 0; i < count; i++)
        self->expected[i] = world_copy(self->batch, worlds[i]);
    self->expected_count = count;
    self->expected_started = 0;
    self->expected_limits = limits;
    if (!ask(self, worlds, count, limits))
        dismiss(self);
}

/* The other limits are about endless loops, which are not looked for in C. */
static bool is_expected(const Worker *self, const World *world, Limits limits)
{
    const World *next = self->expected[self->expected_started];
    return world_same_layout(next, world) && next->capacity == world->capacity && next->immediate == world->immediate &&
           limits.max_steps == self->expected_limits.max_steps && limits.max_depth == self->expected_limits.max_depth;
}

static void start(Remote *remote, const World *world, Limits limits)
{
    Worker *self = (Worker *)remote;
    if (self->stage == ASKED || (self->expected_started < self->expected_count && !is_expected(self, world, limits)))
        dismiss(self);
    self->was_expected = self->expected_started < self->expected_count;
    self->expected_started += self->was_expected;
    arena_free(self->run);
    self->run = arena_new();
    self->stage = self->was_expected ? ASKED : NOT_ASKED;
    self->deadline = system_seconds() + SECONDS_TO_RUN;
    self->world = world_copy(self->run, world);
    self->limits = limits;
    self->remote.record = NULL;
}

/* Takes the squares and the robot, if a robot could have left them so. */
static bool take_world(World *world, const World *left, Bytes squares)
{
    if (squares.size != bytes_of_squares(world).size || !world_contains(world, left->robot) ||
        (unsigned)left->heading >= HEADING_COUNT)
        return false;
    for (size_t i = 0; i < squares.size; i++) {
        unsigned char was = (unsigned char)world->squares[i];
        unsigned char is = (unsigned char)squares.start[i];
        if (is != was &&
            (KAREL_IS_LIGHT(was) ? is != KAREL_SWITCHED(was) : was > world->capacity || is > world->capacity))
            return false;
    }
    memcpy(world->squares, squares.start, squares.size);
    world->robot = left->robot;
    world->heading = left->heading;
    return true;
}

static bool take_answer(Worker *self)
{
    Bytes ran[RAN_PARTS];
    if (!message_receive(&self->channel, self->run, ran, RAN_PARTS) || ran[RAN_END].size != sizeof(Progress) ||
        ran[RAN_WORLD].size != sizeof(World))
        return false;
    const Progress *end = (const Progress *)ran[RAN_END].start;
    self->record = (Record){(const RecordedStep *)ran[RAN_STEPS].start,
                            (const RecordedCall *)ran[RAN_CALLS].start,
                            (int)(ran[RAN_STEPS].size / sizeof(RecordedStep)),
                            (int)(ran[RAN_CALLS].size / sizeof(RecordedCall)),
                            ran[RAN_PRINTED],
                            *end};
    if (end->outcome <= OUTCOME_RUNNING || end->outcome > OUTCOME_CRASHED || (unsigned)end->fault >= FAULT_COUNT ||
        (end->outcome == OUTCOME_CRASHED && !end->fault))
        return false;
    return self->watched ? record_is_sound(&self->record, self->lines, self->limits.max_depth)
                         : take_world(self->world, (const World *)ran[RAN_WORLD].start, ran[RAN_SQUARES]);
}

/* A worker that is lost takes with it the answers that it held back. So the fault may be a later run's, and a run that
 * was expected is asked for again, alone. */
static void give_up(Worker *self, Fault fault)
{
    static const RecordedCall main_call;
    self->record = (Record){.calls = &main_call, .call_count = 1, .end.site = NO_SITE};
    if (system_interrupted())
        self->record.end.outcome = OUTCOME_INTERRUPTED;
    else
        crash_note(&self->record.end, fault, NO_SITE);
    dismiss(self);
    self->stage = self->was_expected && !system_interrupted() ? NOT_ASKED : ANSWERED;
    self->was_expected = false;
}

/* Takes the run one stage on, if it can after a short wait. */
static void await_answer(Worker *self)
{
    double seconds = self->watched && self->stage == NOT_ASKED ? FIRST_WAIT : SHORT_WAIT;
    if (self->stage == NOT_ASKED) {
        self->stage = ASKED;
        self->deadline = system_seconds() + SECONDS_TO_RUN;
        if (!ask(self, (const World *[]){self->world}, 1, self->limits)) {
            give_up(self, FAULT_OTHER);
            return;
        }
    }
    if (!channel_wait(&self->channel, seconds)) {
        if (system_interrupted() || system_seconds() > self->deadline)
            give_up(self, FAULT_OUT_OF_TIME);
    } else if (take_answer(self)) {
        self->stage = ANSWERED;
        if (self->record.end.fault)
            dismiss(self);
    } else {
        give_up(self, FAULT_OTHER);
    }
}

static bool catch_up(Remote *remote, Machine *machine, bool patient)
{
    Worker *self = (Worker *)remote;
    for (bool waits = true; waits && self->stage != ANSWERED; waits = patient)
        await_answer(self);
    if (self->stage != ANSWERED)
        return false;
    if (self->watched)
        self->remote.record = &self->record;
    else
        machine_take_end(machine, &self->record.end, self->world);
    return true;
}

bool c_worker_load(Setup *setup, const Source *source, bool watched)
{
    Arena *arena = setup->arena;
    Diagnostics *diagnostics = &setup->diagnostics;
    source = migrate_c(arena, source);
    Worker *self = ARENA_NEW(arena, Worker, 1);
    *self = (Worker){{expect, start, catch_up, NULL},
                     source,
                     span_line((Span){source, source->end, source->end}),
                     .watched = watched};
    arena_defer(arena, release, self);
    Program *program = &setup->program;
    *program = (Program){.memory = NO_MEMORY, .source = source, .written_in_c = true};
    Bytes loaded[LOADED_PARTS] = {0};
    if (!spawn(self, loaded, diagnostics))
        return false;
    if (loaded[LOADED_TROUBLE].size)
        report_error(diagnostics, (Span){.source = source}, "%s", loaded[LOADED_TROUBLE].start);
    c_report_libtcc_log(source, loaded[LOADED_LOG].start, loaded[LOADED_ABOUT].size == 0, diagnostics);
    if (diagnostics->errors || loaded[LOADED_ABOUT].size == 0) {
        dismiss(self);
        return false;
    }
    /* Its memory is only what it says, so no exercise may count on that. */
    program->language = ((const struct karel_about *)loaded[LOADED_ABOUT].start)->language == KAREL_LANGUAGE_ROBOTIN
                            ? KAREL_LANGUAGE_ROBOTIN
                            : KAREL_LANGUAGE_KAREL;
    program->remote = &self->remote;
    program->code = watched ? replay_code(arena, self->lines) : NULL;
    if (loaded[LOADED_WORLD].size)
        program->world = world_read(source_of_text(arena, "<default world>", loaded[LOADED_WORLD].start),
                                    program->language, diagnostics);
    return !diagnostics->errors;
}
