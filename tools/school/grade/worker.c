/* A worker gets its orders once, and then jobs. It never looks at the disk. */
#include "tools/school/grade/worker.h"

#include "compiler/compile.h"
#include "runtime/text/messages.h"
#include "runtime/view/draw/code_pane.h"
#include "tools/school/grade/reading.h"
#include "tools/school/grade/shape.h"
#include "tools/school/grade/wire.h"

#include <math.h>

typedef struct {
    GradingRequest request;
    Bytes files;
    const char *encoding, *messages;
    bool for_robotin;
} Orders;

static void pass_orders(Wire *wire, Orders *orders)
{
    pass(wire, orders, sizeof *orders);
    pass_texts(wire, &orders->request.encodings.items, orders->request.encodings.count);
    pass_text(wire, &orders->request.front.entry);
    pass_bytes(wire, &orders->files);
    pass_text(wire, &orders->encoding);
    pass_text(wire, &orders->messages);
}

/* With no name, it is to verify the exercise. */
typedef struct {
    const char *name;
    Bytes bytes;
} Job;

static bool pass_job(Wire wire, Job *job)
{
    pass_text(&wire, &job->name);
    pass_bytes(&wire, &job->bytes);
    return wire_finish(&wire);
}

static bool pass_entry(Wire wire, Entry *entry)
{
    pass(&wire, &entry->check, sizeof entry->check);
    pass_check(&wire, &entry->check);
    const char **texts[] = {&entry->problem, &entry->encoding, &entry->text, &entry->tints, &entry->shape};
    for (int i = 0; i < COUNT_OF(texts); i++)
        pass_text(&wire, texts[i]);
    return wire_finish(&wire);
}

bool worker_start(Worker *worker, const GradingRequest *request, const atomic_bool *cancelled)
{
    if (!channel_spawn(&worker->channel, WORKER_WORD))
        return false;
    const Exercise *exercise = worker->exercise = request->exercise;
    worker->channel.cancelled = cancelled;
    worker->started = true;
    Arena *arena = arena_new();
    Wire wire = wire_to_send(&worker->channel);
    pass_orders(&wire, &(Orders){*request, exercise_files_pack(arena, &exercise->files), exercise->encoding,
                                 messages_language(), exercise->language == KAREL_LANGUAGE_ROBOTIN});
    wire_finish(&wire);
    arena_free(arena);
    return true;
}

static bool ask(const Worker *worker, Job job, Arena *arena, Entry *answer)
{
    return pass_job(wire_to_send(&worker->channel), &job) &&
           pass_entry(wire_to_receive(&worker->channel, arena), answer);
}

bool worker_verify(const Worker *worker, Diagnostics *fault)
{
    Entry answer = {0};
    bool answered = ask(worker, (Job){0}, fault->arena, &answer);
    diagnostics_append(fault, &answer.check.fault);
    return answered;
}

bool worker_grade(const Worker *worker, Arena *arena, Entry *entry)
{
    if (!ask(worker, (Job){entry->submission->name, entry->submission->bytes}, arena, entry))
        return false;
    for (int i = 0; i < worker->exercise->tasks.count && i < entry->check.count; i++) {
        const Task *task = &worker->exercise->tasks.items[i];
        entry->check.findings[i].world = task->world;
        entry->check.findings[i].goals = (Goals){task->goals.items, task->goals.count};
    }
    return true;
}

void worker_stop(Worker *worker)
{
    if (worker->started)
        channel_close(&worker->channel);
    worker->started = false;
}

/* A world may be a megabyte, and the grader has those on show already. */
static void lighten(Arena *arena, Check *check)
{
    check->findings = (Finding *)arena_copy(arena, check->findings, sizeof(Finding) * (size_t)check->count);
    int failures = 0;
    for (Finding *finding = check->findings; finding < check->findings + check->count; finding++) {
        if (finding->passed || (++failures > MOST_FAILURES_SHOWN && !finding->is_pattern))
            finding->left = NULL;
        if (!finding->is_pattern) {
            finding->world = NULL;
            finding->goals = (Goals){0};
        }
    }
}

static Entry grade_program(const GradingRequest *request, Checker *checker, Job job, Setup *setup)
{
    bool in_c = is_c_file(job.name);
    if (in_c && !request->check.runs_c)
        return (Entry){.problem = check_why_c_is_refused()};
    Compilation compilation = compilation_new();
    compilation.front = exercise_front(request->exercise, request->front);
    compilation.loader.entry = request->front.entry;
    Reading reading = reading_of(setup->arena, job.name, job.bytes, request->encodings, compilation.front);
    if (!reading.source)
        return (Entry){.problem = reading.problem, .encoding = reading.encoding};
    Tree *tree = check_compile(&compilation, reading.source, setup);
    Entry entry = {.text = reading.source->text,
                   .tints = in_c ? c_tints(setup->arena, reading.source)
                                 : front_tints(setup->arena, reading.source, setup->program.language)};
    entry.shape = tree ? shape_of_tree(setup->arena, tree) : shape_of_text(setup->arena, entry.text, entry.tints);
    Check *check = check_start(checker, setup, tree);
    check_continue(check, INFINITY);
    entry.check = *check;
    lighten(setup->arena, &entry.check);
    return entry;
}

/* Returns whether there may be another. */
static bool serve_job(const Channel *parent, const GradingRequest *request, Checker *checker, const Diagnostics *fault)
{
    Setup *setup = setup_new();
    Job job = {0};
    bool served = pass_job(wire_to_receive(parent, setup->arena), &job);
    if (served) {
        Entry entry = {.check.fault = checker ? (Diagnostics){.arena = setup->arena} : *fault};
        if (checker && job.name)
            entry = grade_program(request, checker, job, setup);
        else if (checker)
            checker_verify(checker, &entry.check.fault);
        served = pass_entry(wire_to_send(parent), &entry);
    }
    setup_free(setup);
    return served;
}

int worker_serve(const char *channel)
{
    Channel parent = channel_to_parent(channel);
    Diagnostics fault = {.arena = arena_new()};
    Wire wire = wire_to_receive(&parent, fault.arena);
    Orders orders = {0};
    pass_orders(&wire, &orders);
    if (wire_finish(&wire)) {
        messages_use_language(orders.messages);
        RunOptions options = {.encoding = orders.encoding, .mode = orders.request.mode};
        ExerciseOptions wanted = {.with_goals = true, .for_robotin = orders.for_robotin};
        Exercise exercise =
            exercise_of_files(exercise_files_unpack(fault.arena, orders.files), wanted, &options, &fault);
        orders.request.exercise = &exercise;
        Checker *checker = fault.errors ? NULL : checker_new(&exercise, orders.request.check, &fault);
        while (serve_job(&parent, &orders.request, checker, &fault))
            continue;
    }
    arena_free(fault.arena);
    return STATUS_ERROR; /* A parent that is done does not wait for this. */
}
