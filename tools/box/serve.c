/* The worker's side. One thread with a large stack serves the requests and runs the program, which spares each of
 * thousands of short runs a thread of its own. The first thread only watches the time. */
#include "compiler/backend/native.h"
#include "compiler/c/load.h"
#include "compiler/c/messages.h"
#include "runtime/base/bounds.h"
#include "runtime/run/crash.h"
#include "tools/box/protocol.h"
#include "tools/box/recorder.h"
#include "tools/box/stand_ins.h"
#include "tools/box/worker.h"

#include <string.h>

enum { STACK_BYTES = 64 << 20 };

/* Beside the limit for each run, all of them together have so much, and what their steps earn. */
static const double SECONDS_FOR_ALL_RUNS = 20, SECONDS_MORE_A_RUN = 0.002, SECONDS_BETWEEN_LOOKS = 0.05;

static struct {
    Channel parent;
    Thread *thread;
    Machine *machine;
    Program program;
    bool watched, more_to_come;
    World world;
    Outbox answers;
    atomic_bool overdue;      /* the answers have been held back long enough */
    atomic_bool running;      /* whoever clears it gives the answer */
    atomic_llong runs, steps; /* that are over */
} self;

/* A C compiler finds more than the first error, and says more of each. */
static const char *better_log(Arena *arena, const Source *source, const char *log)
{
    CCompiler compiler = c_compiler_find(arena);
    if (!compiler.words || !strstr(log, "error"))
        return log;
    Stream stream = {0};
    Diagnostics unheard = {.arena = arena};
    build_with_cc(&(Build){&(Program){.source = source, .written_in_c = true}, .log = &stream}, compiler, &unheard);
    const char *better = stream_close(&stream, arena);
    return c_explain(source, better, &unheard) ? better : log;
}

static bool load(Arena *arena)
{
    Bytes request[LOAD_PARTS];
    if (!message_receive(&self.parent, arena, request, LOAD_PARTS))
        return false;
    self.watched = *request[LOAD_WATCHED].start;
    const Source *source = source_of_text(arena, request[LOAD_NAME].start, request[LOAD_TEXT].start);
    Stream stream = {0};
    Diagnostics trouble = {.arena = arena};
    const LoadedC *loaded =
        c_load(&(CJob){source, self.watched ? RECORDER_PREFACE : NULL, stand_ins, .log = &stream}, &trouble);
    const char *log = stream_close(&stream, arena);
    struct karel_about about = loaded && loaded->parts.about ? *loaded->parts.about : (struct karel_about){0};
    Bytes answer[LOADED_PARTS] = {
        [LOADED_ABOUT] = loaded ? BYTES_OF(about) : (Bytes){0},
        [LOADED_WORLD] = bytes_of_text(parts_world_text(arena, &about)),
        [LOADED_LOG] = bytes_of_text(loaded ? log : better_log(arena, source, log)),
        [LOADED_TROUBLE] = bytes_of_text(trouble.errors ? diagnostics_first_error(&trouble)->message : NULL),
    };
    if (loaded)
        self.program = (Program){.source = source,
                                 .written_in_c = true,
                                 .main = loaded->parts.main,
                                 .lines = loaded->lines.items,
                                 .line_count = loaded->lines.count};
    return message_send(&self.parent, answer, LOADED_PARTS) && loaded;
}

static bool answer(const Progress *end)
{
    machine_store(self.machine, &self.world);
    Record record = self.watched ? recorder_record(end) : (Record){.end = *end};
    Bytes parts[RAN_PARTS] = {
        [RAN_END] = BYTES_OF(record.end),
        [RAN_WORLD] = BYTES_OF(self.world),
        [RAN_SQUARES] = bytes_of_squares(&self.world),
        [RAN_STEPS] = {(const char *)record.steps, sizeof *record.steps * (size_t)record.step_count},
        [RAN_CALLS] = {(const char *)record.calls, sizeof *record.calls * (size_t)record.call_count},
        [RAN_PRINTED] = record.printed,
    };
    bool may_wait = self.more_to_come && !end->fault && !atomic_exchange(&self.overdue, false);
    return outbox_put(&self.answers, &self.parent, parts, RAN_PARTS) &&
           (may_wait || outbox_send(&self.answers, &self.parent));
}

static bool run(Arena *arena)
{
    Bytes request[RUN_PARTS];
    if (!message_receive(&self.parent, arena, request, RUN_PARTS))
        return false;
    self.more_to_come = *request[RUN_MORE_TO_COME].start;
    Limits limits = *(const Limits *)request[RUN_LIMITS].start;
    self.world = *(const World *)request[RUN_WORLD].start;
    self.world.squares = (karel_square *)request[RUN_SQUARES].start;
    stand_ins_reset();
    if (self.watched)
        recorder_start(&self.program, limits.max_depth);
    machine_start(self.machine, &self.program, &self.world, limits);
    self.running = true;
    const Progress *end = machine_run_here(self.machine);
    while (!atomic_exchange(&self.running, false)) /* Its time ran out just now, and the other thread is answering. */
        thread_pause(self.thread);
    self.steps += end->steps;
    self.runs++;
    return answer(end) && !end->fault;
}

static void serve(void *machine)
{
    for (bool serving = load(((Machine *)machine)->arena); serving;) {
        Arena *arena = arena_new();
        serving = run(arena);
        if (serving) /* After a fault the heap is not to be trusted. */
            arena_free(arena);
    }
}

static void on_fault(void *machine, ThreadFault fault)
{
    if (!self.running)
        system_exit_at_once(STATUS_ERROR);
    crash_on_fault(machine, fault);
}

static void watch_the_time(void)
{
    long long runs = -1;
    double before_this_run = 0;
    while (!thread_wait(self.thread, SECONDS_BETWEEN_LOOKS)) {
        self.overdue = true;
        double used = thread_seconds(self.thread);
        if (runs != self.runs || !self.running)
            before_this_run = used;
        runs = self.runs;
        double for_all = SECONDS_FOR_ALL_RUNS + SECONDS_MORE_A_RUN * (double)runs + seconds_for_c(self.steps);
        bool late = used - before_this_run > seconds_for_c(machine_steps_seen(self.machine)) ||
                    used > for_all + seconds_for_c(machine_steps_seen(self.machine));
        if (late && atomic_exchange(&self.running, false)) {
            Progress end = machine_abandon(self.machine, FAULT_OUT_OF_TIME);
            answer(&end);
            return;
        }
    }
    if (self.running) /* The thread noted a fault, and did not get back from it. */
        answer(&self.machine->run.progress);
}

int c_worker_serve(const char *channel)
{
    self.parent = channel_to_parent(channel);
    fclose(stdin); /* It is karelc's, or nobody's. */
    self.machine = machine_new(arena_new());
    self.thread = thread_new(serve, on_fault, self.machine, STACK_BYTES);
    thread_resume(self.thread);
    watch_the_time();
    system_exit_at_once(STATUS_ERROR); /* A parent that is done does not wait for this. */
}
