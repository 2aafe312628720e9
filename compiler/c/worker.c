#include "compiler/c/worker.h"

#include "compiler/c/build.h"
#include "compiler/c/migrate.h"
#include "compiler/c/protocol.h"
#include "runtime/base/bounds.h"
#include "runtime/run/crash.h"
#include "runtime/run/replay.h"
#include "runtime/text/messages.h"
#include "runtime/world/world_file.h"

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

    Arena *run; /* holds the rest */
    enum { NOT_ASKED, ASKED, ANSWERED } stage;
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
}

static void release(void *worker)
{
    dismiss(worker);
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

static void start(Remote *remote, const World *world, Limits limits)
{
    Worker *self = (Worker *)remote;
    if (self->stage == ASKED)
        dismiss(self);
    arena_free(self->run);
    self->run = arena_new();
    self->stage = NOT_ASKED;
    self->world = world_copy(self->run, world);
    self->limits = limits;
    self->remote.record = NULL;
}

static bool ask(Worker *self)
{
    Bytes loaded[LOADED_PARTS];
    Bytes run[] = {BYTES_OF(self->limits), BYTES_OF(*self->world), bytes_of_squares(self->world)};
    self->stage = ASKED;
    self->deadline = system_seconds() + SECONDS_TO_RUN;
    return (self->alive || spawn(self, loaded, &(Diagnostics){.arena = self->run})) &&
           message_send(&self->channel, run, RUN_PARTS);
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

static void give_up(Worker *self, Fault fault)
{
    static const RecordedCall main_call;
    self->record = (Record){.calls = &main_call, .call_count = 1, .end.site = NO_SITE};
    if (system_interrupted())
        self->record.end.outcome = OUTCOME_INTERRUPTED;
    else
        crash_note(&self->record.end, fault, NO_SITE);
    dismiss(self);
}

/* False while the worker is still at it. */
static bool await_answer(Worker *self, bool patient)
{
    double seconds = self->watched && self->stage == NOT_ASKED ? FIRST_WAIT : SHORT_WAIT;
    if (self->stage == NOT_ASKED && !ask(self)) {
        give_up(self, FAULT_OTHER);
        return true;
    }
    while (!channel_wait(&self->channel, seconds))
        if (system_interrupted() || system_seconds() > self->deadline) {
            give_up(self, FAULT_OUT_OF_TIME);
            return true;
        } else if (!patient) {
            return false;
        }
    if (!take_answer(self))
        give_up(self, FAULT_OTHER);
    else if (self->record.end.fault)
        dismiss(self);
    return true;
}

static bool catch_up(Remote *remote, Machine *machine, bool patient)
{
    Worker *self = (Worker *)remote;
    if (self->stage != ANSWERED && !await_answer(self, patient))
        return false;
    self->stage = ANSWERED;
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
    *self = (Worker){
        {start, catch_up, NULL}, source, span_line((Span){source, source->end, source->end}), .watched = watched};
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
