/* Shares the programs out among processes: one for each core, each looked after by a thread. */
#include "tools/school/grade/grade.h"

#include "runtime/os/thread.h"
#include "runtime/text/messages.h"
#include "tools/os/workers.h"
#include "tools/school/grade/process.h"

#include <stdlib.h>
#include <string.h>

enum { STACK_BYTES = 8 << 20 };

/* A job is this, or the index of an entry. */
enum { VERIFYING = -1 };

struct Grading {
    Arena *arena;
    GradingRequest request;
    Grades grades;
    Thread *thread;
    Arena **arenas; /* of each job, since threads cannot share one */
    Diagnostics fault;
    atomic_int next, done, total;
    atomic_bool cancelled;
};

const char *grades_check_name(const Grades *grades, int index)
{
    const Exercise *exercise = grades->exercise;
    return index < exercise->tasks.count ? exercise->tasks.items[index].name
                                         : exercise->patterns.items[index - exercise->tasks.count].name;
}

static void leave_ungraded(Arena *arena, const Grades *grades, Entry *entry)
{
    Finding *findings = ARENA_NEW(arena, Finding, grades->checks);
    for (int i = 0; i < grades->checks; i++)
        findings[i] = (Finding){grades_check_name(grades, i), .outcome = OUTCOME_ERROR, .message = entry->problem,
                                .is_pattern = i >= grades->exercise->tasks.count};
    entry->check = (Check){findings, .count = grades->checks, .done = grades->checks, .memory = NO_MEMORY};
}

/* Returns NULL, or why the job was not done. A process that is lost is started again for the next. */
static const char *do_job(Grading *self, GradingProcess *process, int job, Arena *arena)
{
    if (!process->started && !grading_process_start(process, &self->request, &self->cancelled))
        return arena_printf(arena, _("cannot start a process to grade this program: %s"), file_error_cause());
    if (job == VERIFYING ? grading_process_verify(process, &self->fault)
                         : grading_process_grade(process, arena, &self->grades.entries.items[job]))
        return NULL;
    grading_process_stop(process);
    return _("the grading of this program was cut short, perhaps for lack of memory");
}

static void verify(Grading *self, GradingProcess *process)
{
    const char *problem = do_job(self, process, VERIFYING, self->fault.arena);
    if (problem)
        report_error(&self->fault, span_of_file(self->fault.arena, self->request.exercise->files.name), "%s", problem);
    if (self->fault.errors)
        self->cancelled = true;
}

static void grade_entry(Grading *self, GradingProcess *process, int job)
{
    Entry *entry = &self->grades.entries.items[job];
    Arena *arena = self->arenas[job] = arena_new();
    const Submission *submission = entry->submission;
    const char *problem = submission->problem ? submission->problem : do_job(self, process, job, arena);
    if (problem)
        *entry = (Entry){submission, .problem = problem};
    if (entry->problem)
        leave_ungraded(arena, &self->grades, entry);
    self->done++;
}

/* Verifying makes all the patterns' worlds and goals, which that process then has for its programs. */
static void keep_process_busy(void *context)
{
    Grading *self = context;
    GradingProcess process = {0};
    for (int job; !self->cancelled && !system_interrupted() && (job = self->next++) < self->total;) {
        if (job == 0 && self->request.exercise->patterns.count > 0)
            verify(self, &process);
        if (!self->cancelled)
            grade_entry(self, &process, job);
    }
    grading_process_stop(&process);
}

static int compare_fingerprints(const void *first, const void *second)
{
    const Entry *one = *(Entry *const *)first;
    const Entry *other = *(Entry *const *)second;
    int order = strcmp(one->fingerprint, other->fingerprint);
    return order ? order : (int)(one - other);
}

static void link_same_fingerprints(Arena *arena, Grades *grades)
{
    Entry **sorted = ARENA_NEW(arena, Entry *, grades->entries.count);
    int count = 0;
    ARRAY_EACH (Entry, entry, grades->entries)
        if (entry->fingerprint)
            sorted[count++] = entry;
    qsort(sorted, (size_t)count, sizeof(Entry *), compare_fingerprints);
    for (int first = 0, i = 1; i < count; i++)
        if (strcmp(sorted[first]->fingerprint, sorted[i]->fingerprint) == 0) {
            sorted[i - 1]->same = sorted[i];
            sorted[i]->same = sorted[first];
        } else {
            first = i;
        }
}

static void note_encoding(Arena *arena, Grades *grades, const char *encoding)
{
    ARRAY_EACH (const char *, known, grades->encodings)
        if (strcmp(*known, encoding) == 0)
            return;
    ARRAY_PUSH(arena, grades->encodings, encoding);
}

static void sum_up(Grading *self)
{
    Grades *grades = &self->grades;
    diagnostics_append(&grades->diagnostics, &self->fault);
    ARRAY_EACH (const Entry, entry, grades->entries) {
        grades->graded += !entry->problem;
        grades->right += entry->check.right;
        if (entry->encoding)
            note_encoding(self->arena, grades, entry->encoding);
        if (!grades->diagnostics.errors)
            diagnostics_append(&grades->diagnostics, &entry->check.fault);
    }
    link_same_fingerprints(self->arena, grades);
}

static void grade_class(void *context)
{
    Grading *self = context;
    Grades *grades = &self->grades;
    grades->class = class_read(self->request.paths, grades->exercise, &grades->diagnostics);
    if (grades->class.rows.count == 0 && !grades->diagnostics.errors)
        report_error(&grades->diagnostics, (Span){0}, _("there is no program to grade"));
    if (grades->diagnostics.errors)
        return;
    ARRAY_EACH (const Submission, row, grades->class.rows)
        ARRAY_PUSH(self->arena, grades->entries, (Entry){.submission = row});
    self->arenas = ARENA_NEW(self->arena, Arena *, grades->entries.count);
    self->total = grades->entries.count;
    workers_on_threads(keep_process_busy, self);
    sum_up(self);
    if (grades->diagnostics.errors)
        grades->entries.count = 0;
}

Grading *grading_start(const GradingRequest *request)
{
    Arena *arena = arena_new();
    const Exercise *exercise = request->exercise;
    Grading *self = ARENA_NEW(arena, Grading, 1);
    self->arena = arena;
    self->request = *request;
    self->grades =
        (Grades){exercise, .checks = exercise->tasks.count + exercise->patterns.count, .diagnostics.arena = arena};
    self->fault.arena = arena_new();
    self->thread = thread_new(grade_class, NULL, self, STACK_BYTES);
    thread_resume(self->thread);
    return self;
}

bool grading_wait(Grading *grading, double seconds)
{
    return thread_wait(grading->thread, seconds);
}

GradingProgress grading_progress(const Grading *grading)
{
    return (GradingProgress){grading->done, grading->total};
}

const Grades *grading_grades(const Grading *grading)
{
    return &grading->grades;
}

void grading_free(Grading *grading)
{
    grading->cancelled = true;
    thread_free(grading->thread);
    for (int i = 0; i < grading->total; i++)
        if (grading->arenas[i])
            arena_free(grading->arenas[i]);
    arena_free(grading->fault.arena);
    arena_free(grading->arena);
}
