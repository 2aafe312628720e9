/* The way of a class. items.c reads its folders and zips into one tree, and class.c finds out whose each file is. This
 * file shares the rows out among more karelcs, one for each core, each looked after by a thread: so the studio never
 * waits, and a process that dies leaves one row ungraded. There process.c checks a program, once answer.c has made
 * sure that it is one. marks.c words the result for the table, the workbook, the pages and the studio alike. */
#include "tools/school/grade/grade.h"

#include "tools/school/grade/items.h"
#include "tools/school/grade/process.h"

#include <stdlib.h>

enum { STACK_BYTES = 8 << 20 };

/* One row of one exercise. */
typedef struct {
    Grades *grades;
    int row;
    Arena *arena;      /* its own, since threads cannot share one */
    Diagnostics fault; /* of the exercise, which its first job verifies */
} Job;

struct Grading {
    Arena *arena;
    GradingRequest request;
    Term term;
    Thread *thread;
    ARRAY(Job) jobs; /* an exercise at a time */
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

/* Returns NULL, or why it cannot be had. A process that was lost, or is for another exercise, is started again. */
static const char *need_process(Grading *self, GradingProcess *process, const Job *job)
{
    const Exercise *exercise = job->grades->exercise;
    if (process->exercise != exercise)
        grading_process_stop(process);
    if (process->started || grading_process_start(process, &self->request, exercise, &self->cancelled))
        return NULL;
    return arena_printf(job->arena, _("cannot start a process to grade this program: %s"), file_error_cause());
}

static const char *lose_process(GradingProcess *process)
{
    grading_process_stop(process);
    return _("the grading of this program was cut short, perhaps for lack of memory");
}

static void verify(Grading *self, GradingProcess *process, Job *job)
{
    const char *problem = need_process(self, process, job);
    if (!problem && !grading_process_verify(process, &job->fault))
        problem = lose_process(process);
    if (problem)
        report_error(&job->fault, span_of_file(job->arena, job->grades->exercise->files.name), "%s", problem);
    if (job->fault.errors)
        self->cancelled = true;
}

static Entry grade_version(Grading *self, GradingProcess *process, const Job *job, const HandedFile *version)
{
    const Submission *row = &job->grades->class.rows.items[job->row];
    Entry entry = {0};
    const char *problem = version->problem ? version->problem : need_process(self, process, job);
    if (!problem && !grading_process_grade(process, row, version, job->arena, &entry))
        problem = lose_process(process);
    if (problem)
        entry = (Entry){.problem = problem};
    entry.file = version;
    return entry;
}

/* A version that could not be graded may be the pupil's best, so it goes before a zero. */
static double worth_of(const Entry *entry)
{
    if (entry->is_no_answer)
        return -2;
    if (entry->problem)
        return 0;
    return entry->check.points > 0 ? entry->check.points : -1;
}

/* Of two that earn the same, the one with more stars; or else the earlier, which may be the current text. */
static bool is_better(const Entry *entry, const Entry *best)
{
    if (!best->file || entry->check.fault.errors)
        return true;
    if (worth_of(entry) != worth_of(best))
        return worth_of(entry) > worth_of(best);
    return entry->check.stars > best->check.stars;
}

static bool entry_works_on_show(const Entry *entry)
{
    const Finding *failure = check_first_failure(&entry->check);
    return !failure || (failure->is_pattern && failure > entry->check.findings);
}

static void grade_row(Grading *self, GradingProcess *process, const Job *job)
{
    Submission *row = &job->grades->class.rows.items[job->row];
    Entry best = {.problem = row->problem};
    for (int i = 0; i < row->versions.count && !row->problem && !best.check.fault.errors; i++) {
        Entry entry = grade_version(self, process, job, &row->versions.items[i]);
        if (is_better(&entry, &best))
            best = entry;
    }
    if (best.file) {
        row->path = best.file->path;
        row->name = best.file->name;
    }
    if (row->doubt && !best.problem && !best.check.fault.errors && !entry_works_on_show(&best))
        best = (Entry){.problem = row->doubt, .is_no_answer = row->is_named_otherwise};
    best.submission = row;
    if (best.problem)
        leave_ungraded(job->arena, job->grades, &best);
    job->grades->entries.items[job->row] = best;
    self->done++;
}

/* Verifying makes all the patterns' worlds and goals, which that process then has for its programs. */
static void keep_process_busy(void *context)
{
    Grading *self = context;
    GradingProcess process = {0};
    while (!self->cancelled && !system_interrupted()) {
        int next = self->next++;
        if (next >= self->total)
            break;
        Job *job = &self->jobs.items[next];
        job->arena = job->fault.arena = arena_new();
        if (job->row == 0 && job->grades->exercise->patterns.count > 0)
            verify(self, &process, job);
        if (!self->cancelled)
            grade_row(self, &process, job);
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
    int *by_owner = ARENA_NEW(arena, int, grades->class.pupils);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(sorted[first]->fingerprint, sorted[end]->fingerprint) == 0)
            by_owner[sorted[end++]->submission->owner]++;
        for (int i = first; i < end; i++) {
            sorted[i]->same = (Entries){.items = (const Entry **)sorted + first, .count = end - first};
            sorted[i]->same_by_others = end - first - by_owner[sorted[i]->submission->owner];
        }
        for (int i = first; i < end; i++)
            by_owner[sorted[i]->submission->owner] = 0;
    }
}

static int compare_by_names(const void *first, const void *second)
{
    const Submission *one = *(Submission *const *)first;
    const Submission *other = *(Submission *const *)second;
    int order = strcmp(one->pupil, other->pupil);
    return order ? order : strcmp(one->name, other->name);
}

/* The length of the folders that all these rows' paths start with. */
static size_t common_folder(Submission *const *rows, int count)
{
    const char *path = rows[0]->path;
    size_t length = (size_t)(file_base_name(path) - path);
    for (int i = 1; i < count; i++)
        while (length > 0 && (strncmp(path, rows[i]->path, length) != 0 || !strchr("/\\", path[length - 1])))
            length--;
    return length;
}

/* These rows have one pupil's name, and are in the order of their files' names. */
static void label_namesakes(Arena *arena, Submission *const *rows, int count)
{
    bool are_several = false;
    for (int i = 1; i < count; i++)
        are_several |= rows[i]->owner != rows[0]->owner;
    size_t common = common_folder(rows, count);
    for (int i = 0; i < count; i++) {
        Submission *row = rows[i];
        bool same_as_previous = i > 0 && strcmp(rows[i - 1]->name, row->name) == 0;
        bool same_as_next = i + 1 < count && strcmp(rows[i + 1]->name, row->name) == 0;
        if (are_several && row->number)
            row->label = arena_printf(arena, "%s (%s)", row->label, row->number);
        bool lacks_number = are_several && !row->number;
        bool needs_path = same_as_previous || same_as_next || lacks_number;
        const char *file = needs_path ? row->path + common : row->name;
        if (row->programs > 1 || lacks_number)
            row->label = arena_printf(arena, "%s (%s)", row->label, text_printable(arena, file));
    }
}

static void label_rows(Arena *arena, Submission **rows, int count)
{
    qsort(rows, (size_t)count, sizeof(Submission *), compare_by_names);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(rows[first]->pupil, rows[end]->pupil) == 0)
            end++;
        label_namesakes(arena, rows + first, end - first);
    }
}

/* What has turned out to be no answer gets a warning in place of its row, unless the pupil would be left with none. */
static void settle_rows(Arena *arena, Grades *grades, Diagnostics *diagnostics)
{
    int *programs = ARENA_NEW(arena, int, grades->class.pupils);
    bool *has_row = ARENA_NEW(arena, bool, grades->class.pupils);
    ARRAY_EACH (const Entry, entry, grades->entries) {
        const Submission *row = entry->submission;
        programs[row->owner] += row->versions.count > 0 && !entry->is_no_answer;
        has_row[row->owner] |= !entry->is_no_answer;
    }
    Submission **rows = ARENA_NEW(arena, Submission *, grades->entries.count);
    int count = 0;
    for (int i = 0; i < grades->entries.count; i++) {
        const Entry *entry = &grades->entries.items[i];
        Submission *row = &grades->class.rows.items[i];
        if (entry->is_no_answer && has_row[row->owner]) {
            pass_over(row->path, arena_printf(arena, _("not graded: %s"), entry->problem), diagnostics);
            continue;
        }
        has_row[row->owner] = true;
        row->programs = programs[row->owner];
        rows[count] = row;
        grades->entries.items[count++] = *entry;
    }
    grades->entries.count = count;
    label_rows(arena, rows, count);
}

/* Each catalogue puts its own country's first. */
static Paths encodings_to_offer(Arena *arena, Paths named)
{
    Paths offered = {0};
    const char *const *usual = split_words(arena, _("WINDOWS-1250 WINDOWS-1252 CP852 UTF-8 UTF-16LE UTF-16BE"), " ");
    for (; *usual; usual++) {
        bool is_named = false;
        ARRAY_EACH (const char *, name, named)
            is_named |= strcasecmp(*name, *usual) == 0;
        if (!is_named)
            ARRAY_PUSH(arena, offered, *usual);
    }
    return offered;
}

static void sum_up(Grading *self, Grades *grades)
{
    Diagnostics *diagnostics = &self->term.diagnostics;
    settle_rows(self->arena, grades, diagnostics);
    ARRAY_EACH (const Entry, entry, grades->entries) {
        grades->graded += !entry->problem;
        grades->right += entry->check.right;
        if (entry->is_misread && !grades->encodings.items)
            grades->encodings = encodings_to_offer(self->arena, self->request.encodings);
        if (!diagnostics->errors)
            diagnostics_append(diagnostics, &entry->check.fault);
    }
    link_same_fingerprints(self->arena, grades);
}

static void plan_jobs(Grading *self)
{
    Diagnostics *diagnostics = &self->term.diagnostics;
    const Class *class = class_read(self->request.paths, self->request.exercises, diagnostics);
    ARRAY_EACH (Grades, grades, self->term.levels) {
        grades->class = *class ++;
        for (int row = 0; row < grades->class.rows.count && !diagnostics->errors; row++) {
            ARRAY_PUSH(self->arena, grades->entries, (Entry){.submission = &grades->class.rows.items[row]});
            ARRAY_PUSH(self->arena, self->jobs, (Job){grades, .row = row});
        }
    }
    if (self->jobs.count == 0 && !diagnostics->errors)
        report_error(diagnostics, (Span){0}, _("there is no program to grade"));
    self->total = self->jobs.count;
}

static void finish_term(Grading *self)
{
    Term *term = &self->term;
    ARRAY_EACH (const Job, job, self->jobs)
        diagnostics_append(&term->diagnostics, &job->fault);
    ARRAY_EACH (Grades, grades, term->levels) {
        if (self->done == self->total)
            sum_up(self, grades);
        if (term->diagnostics.errors)
            grades->entries.count = 0;
    }
    if (!term->name)
        term->levels.items->diagnostics = term->diagnostics;
}

static void grade_class(void *context)
{
    Grading *self = context;
    plan_jobs(self);
    workers_on_threads(keep_process_busy, self);
    finish_term(self);
}

Grading *grading_start(const GradingRequest *request)
{
    Arena *arena = arena_new();
    Grading *self = ARENA_NEW(arena, Grading, 1);
    self->arena = arena;
    self->request = *request;
    self->term = (Term){request->exercises.term, .diagnostics.arena = arena};
    for (int i = 0; i < request->exercises.count; i++) {
        const Exercise *exercise = &request->exercises.items[i];
        int checks = exercise->tasks.count + exercise->patterns.count;
        ARRAY_PUSH(arena, self->term.levels, (Grades){exercise, .checks = checks, .diagnostics.arena = arena});
    }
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

const Term *grading_term(const Grading *grading)
{
    return &grading->term;
}

const Grades *grading_grades(const Grading *grading)
{
    return grading->term.levels.items;
}

void grading_free(Grading *grading)
{
    grading->cancelled = true;
    thread_free(grading->thread);
    ARRAY_EACH (const Job, job, grading->jobs)
        if (job->arena)
            arena_free(job->arena);
    arena_free(grading->arena);
}
