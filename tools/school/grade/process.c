/* A question is a job, with orders before it if the exercise is new to that process. It never looks at the disk. */
#include "tools/school/grade/process.h"

#include "runtime/view/draw/code.h"
#include "tools/edit/language_tools.h"
#include "tools/os/message.h"
#include "tools/school/grade/answer.h"

#include <errno.h>
#include <math.h>

/* What a process reads its exercise from. */
typedef struct {
    GradingRequest request;
    ExerciseFiles files;
    ZipMembers accepted;
    const char *encoding, *messages;
    bool for_robotin;
} Orders;

static void pass_texts(Wire *wire, Texts *texts)
{
    PASS_COUNT(wire, *texts);
    ARRAY_EACH (const char *, text, *texts)
        pass_text(wire, text);
}

static void pass_orders(Wire *wire, Orders *orders)
{
    GradingRequest *request = &orders->request;
    pass_texts(wire, &request->encodings);
    pass_plain(wire, &request->check, sizeof request->check);
    PASS(wire, request->mode);
    PASS(wire, request->front.language);
    pass_text(wire, &request->front.entry);
    PASS(wire, request->front.entry_if_needed);
    pass_text(wire, &orders->files.name);
    pass_text(wire, &orders->files.folder);
    pass_text(wire, &orders->files.world);
    PASS(wire, orders->files.on_disk);
    PASS(wire, orders->files.is_level);
    pass_members(wire, &orders->files.list);
    pass_members(wire, &orders->accepted);
    pass_text(wire, &orders->encoding);
    pass_text(wire, &orders->messages);
    PASS(wire, orders->for_robotin);
}

static const World *pass_world(Wire *wire, const World *given)
{
    World *world = pass_optional(wire, given, sizeof *world);
    if (!world)
        return NULL;
    /* The rest of a world is numbers. */
    World numbers = *world;
    numbers.squares = NULL;
    numbers.title = NULL;
    pass_plain(wire, &numbers, sizeof numbers);
    Bytes squares = {(const char *)world->squares, (size_t)world->width * (size_t)world->height};
    pass_bytes(wire, &squares);
    if (wire->arena) {
        *world = numbers;
        world->squares = (karel_square *)squares.start;
        wire->broken |= squares.size != (size_t)world->width * (size_t)world->height;
    }
    pass_text(wire, &world->title);
    return world;
}

static void pass_finding(Wire *wire, Finding *finding)
{
    pass_text(wire, &finding->name);
    PASS(wire, finding->passed);
    PASS(wire, finding->outcome);
    PASS(wire, finding->line);
    PASS(wire, finding->steps);
    pass_text(wire, &finding->message);
    finding->world = pass_world(wire, finding->world);
    PASS_COUNT(wire, finding->goals);
    ARRAY_EACH (const World *, goal, finding->goals)
        *goal = pass_world(wire, *goal);
    finding->left = pass_world(wire, finding->left);
    PASS(wire, finding->is_pattern);
    PASS(wire, finding->tried);
    PASS(wire, finding->tried_all);
    pass_text(wire, &finding->counterexample);
}

static void pass_check(Wire *wire, Check *check)
{
    check->findings = pass_count(wire, check->findings, &check->count, sizeof(Finding));
    for (int i = 0; i < check->count; i++)
        pass_finding(wire, &check->findings[i]);
    PASS(wire, check->done);
    PASS(wire, check->memory);
    pass_texts(wire, &check->unmet);
    PASS(wire, check->passed);
    PASS(wire, check->right);
    PASS(wire, check->time);
    PASS(wire, check->points);
    PASS(wire, check->only_idle);
    PASS(wire, check->stars);
    pass_diagnostics(wire, &check->fault);
}

typedef struct {
    HandedFile file; /* with no name, the job is to verify the exercise */
    ZipMembers headers;
} Job;

static void pass_job(Wire *wire, Job *job)
{
    pass_text(wire, &job->file.name);
    pass_bytes(wire, &job->file.bytes);
    PASS(wire, job->file.is_online_text);
    pass_members(wire, &job->headers);
}

static void pass_credit(Wire *wire, Credit *credit)
{
    pass_text(wire, &credit->reason);
    PASS(wire, credit->narrowly);
    pass_texts(wire, &credit->edits);
    pass_text(wire, &credit->program);
    PASS(wire, credit->is_near_miss);
    PASS(wire, credit->is_for_pupil);
}

static void pass_entry(Wire *wire, Entry *entry)
{
    pass_text(wire, &entry->problem);
    PASS(wire, entry->is_misread);
    PASS(wire, entry->is_no_answer);
    PASS(wire, entry->is_by_accepted);
    const char *language = entry->language ? entry->language->id : NULL;
    pass_text(wire, &language);
    entry->language = language ? language_with_id(language) : NULL;
    pass_check(wire, &entry->check);
    pass_credit(wire, &entry->credit);
    pass_text(wire, &entry->text);
    pass_text(wire, &entry->tints);
    pass_text(wire, &entry->fingerprint);
}

Bytes grading_question(Arena *arena, const GradingRequest *request, GradingJob job, const Exercise *known)
{
    const Exercise *exercise = job.exercise;
    Wire wire = {0};
    bool has_orders = exercise != known;
    PASS(&wire, has_orders);
    if (has_orders)
        pass_orders(&wire, &(Orders){*request, exercise->files, job.accepted, exercise->encoding, messages_language(),
                                     exercise->language == KAREL_LANGUAGE_ROBOTIN});
    pass_job(&wire, job.row ? &(Job){*job.version, job.row->headers} : &(Job){0});
    return wire_close(&wire, arena);
}

Entry grading_reply(Arena *arena, GradingJob job, Reply reply)
{
    errno = reply.why_not_started;
    if (reply.why_not_started)
        return (Entry){
            .problem = arena_printf(arena, _("cannot start a process to grade this program: %s"), file_error_cause())};
    Entry entry = {0};
    Wire wire = wire_to_receive(arena, reply.bytes);
    pass_entry(&wire, &entry);
    if (!wire_was_whole(&wire))
        return (Entry){.problem = _("the grading of this program was cut short, perhaps for lack of memory")};
    for (int i = 0; i < job.exercise->tasks.count && i < entry.check.count; i++) {
        const Task *task = &job.exercise->tasks.items[i];
        entry.check.findings[i].world = task->world;
        entry.check.findings[i].goals = task->goals;
    }
    return entry;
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

/* An error with no place in the text, or in an #include, may be for want of something on the teacher's side: a header,
 * the name of the procedure to run, or a compiler that finishes. */
static bool may_lie_outside(Arena *arena, Span error)
{
    if (!error.start)
        return true;
    const char *line = span_copy(arena, span_trim(span_whole_line(error)));
    return *line == '#' && strstr(line, "include");
}

/* A dictionary cannot have a main program, and needs none if the teacher names the procedure to run. */
static bool only_lacks_call(Arena *arena, const Source *source, const ProgramLanguage *language, FrontOptions front)
{
    if (!language->has_tree || front.entry)
        return false;
    front.entry_optional = true;
    Diagnostics trial = {.arena = arena};
    const Tree *tree = front_parse(source, front, &trial);
    return !trial.errors && !tree->dictionary;
}

/* Moodle's box takes a letter to the teacher as well as a program, so no error there is surely a slip. */
static Entry unless_unsure(Entry entry, const HandedFile *file, const Source *source, const Setup *setup,
                           FrontOptions front)
{
    Diagnostic *error = diagnostics_first_error(&setup->diagnostics);
    if (!error)
        return entry;
    if (only_lacks_call(setup->arena, source, entry.language, front)) {
        error->remarks.count = 0; /* They advise --entry, which is not for a pupil's page. */
        return entry;
    }
    const char *cause = check_cause_in_words(setup->arena, span_line(error->span), error->message);
    if (error->span.source && strcmp(error->span.source->name, source->name) != 0) /* It is in a header. */
        cause = arena_printf(setup->arena, "%s: %s", error->span.source->name, cause);
    entry.is_no_answer = answer_is_no_program(source, entry.language, entry.tints, &setup->diagnostics);
    if (entry.is_no_answer)
        entry.problem = arena_printf(setup->arena, _("this does not seem to be a program (%s)"), cause);
    else if (may_lie_outside(setup->arena, error->span))
        entry.problem = cause;
    else if (file->is_online_text)
        entry.problem = arena_printf(setup->arena, _("the text box may hold more than a program (%s)"), cause);
    return entry;
}

/* C has letters beyond ASCII only in comments and texts, so a header's bytes will do in any encoding. */
static BoxHeaders headers_of(const Job *job, Arena *arena)
{
    BoxHeaders headers = {0};
    ARRAY_EACH (const ZipMember, header, job->headers) {
        const Source *source =
            source_decode(header->name, header->bytes.start, header->bytes.size, NULL, &(Diagnostics){.arena = arena});
        ARRAY_PUSH(arena, headers, (BoxHeader){header->name, source ? source->text : header->bytes.start});
    }
    return headers;
}

static Entry grade_program(const GradingRequest *request, Checker *checker, Job job, Setup *setup)
{
    Compilation compilation = compilation_new();
    compilation.front = exercise_front(request->exercises.items, request->front);
    compilation.front.taught = NULL; /* Advice keeps to what has been taught, but points do not. */
    AnswerText read = answer_text(setup->arena, &job.file, request->encodings, compilation.front);
    if (!read.source)
        return (Entry){.problem = read.problem, .is_misread = read.is_misread};
    BoxOptions box = {headers_of(&job, setup->arena), .opens_files = request->check.opens_files};
    Tree *tree = check_compile(&compilation, read.source, box, setup);
    Entry entry = {.language = program_language(&setup->program), .text = read.source->text};
    entry.tints = language_tools(entry.language)->tints(setup->arena, &setup->program);
    entry = unless_unsure(entry, &job.file, read.source, setup, compilation.front);
    if (entry.problem)
        return entry;
    Check *check = check_start(checker, setup, tree);
    check_continue(check, INFINITY);
    bool is_refused = check->count > 0 && check->findings->outcome == OUTCOME_ERROR && !check->fault.errors;
    if (is_refused && !setup->diagnostics.errors) /* It is sound, but in another language. */
        return (Entry){.problem = check->findings->message, .is_no_answer = true};
    entry.credit = credit_give(check, checker, setup, compilation.front);
    entry.fingerprint =
        tree ? fingerprint_of_tree(setup->arena, tree) : fingerprint_of_text(setup->arena, entry.text, entry.tints);
    entry.check = *check;
    lighten(setup->arena, &entry.check);
    return entry;
}

/* What this process has from its last orders. It lives in the arena of the fault. */
static struct {
    GradingRequest request;
    Exercise exercise;
    Checker *checker;   /* NULL if the exercise is at fault */
    Checker *accepting; /* with the solutions that the teacher has accepted; NULL if there are none */
    Diagnostics fault;
} ordered;

static void take_orders(Wire *wire)
{
    arena_free(ordered.fault.arena);
    Diagnostics *fault = &ordered.fault;
    *fault = (Diagnostics){.arena = arena_new()};
    Arena *for_the_job = wire->arena;
    wire->arena = fault->arena;
    Orders orders = {0};
    pass_orders(wire, &orders);
    wire->arena = for_the_job;

    messages_use_language(orders.messages);
    RunOptions options = {.encoding = orders.encoding, .mode = orders.request.mode};
    ExerciseOptions wanted = {
        .with_goals = true, .for_robotin = orders.for_robotin, .entry = orders.request.front.entry};
    ordered.exercise = exercise_of_files(orders.files, wanted, &options, fault);
    ordered.request = orders.request;
    ordered.request.exercises = (Exercises){&ordered.exercise, .count = 1};
    ordered.checker = fault->errors ? NULL : checker_new(&ordered.exercise, orders.request.check, fault);
    bool has_accepted = ordered.checker && orders.accepted.count > 0;
    ordered.accepting = has_accepted ? checker_accepting(ordered.checker, orders.accepted) : NULL;
}

/* The exercise as it stands goes first, so that accepting an answer can take nobody's points away. */
static Entry grade_job(Job job, Setup *setup, Setup *spare)
{
    Entry entry = grade_program(&ordered.request, ordered.checker, job, setup);
    if (!ordered.accepting || entry.check.right || entry.check.fault.errors)
        return entry;
    Entry other = grade_program(&ordered.request, ordered.accepting, job, spare);
    other.is_by_accepted = other.check.points > entry.check.points && !other.check.fault.errors;
    return other.is_by_accepted ? other : entry;
}

static Bytes answer(Arena *arena, Bytes question)
{
    Setup *setup = setup_new();
    Setup *spare = setup_new();
    Wire in = wire_to_receive(setup->arena, question);
    bool has_orders = false;
    PASS(&in, has_orders);
    if (has_orders)
        take_orders(&in);
    Job job = {0};
    pass_job(&in, &job);

    Entry entry = {.check.fault.arena = setup->arena};
    if (!ordered.checker)
        entry.check.fault = ordered.fault;
    else if (job.file.name)
        entry = grade_job(job, setup, spare);
    else
        checker_verify(ordered.checker, &entry.check.fault);
    Wire out = {0};
    pass_entry(&out, &entry);
    setup_free(setup);
    setup_free(spare);
    return wire_close(&out, arena);
}

const Service grader = {"--grade-worker", .answer = answer};
