/* The way of a class. items.c reads its folders and zips into one tree, and class.c finds out whose each file is. This
 * file makes a job of each version of each row, for a batch of other karelcs: so the studio never waits, and one that
 * dies leaves one program ungraded. There process.c checks a program, once answer.c has made sure that it is one.
 * marks.c words the result for the table, the workbook, the pages and the studio alike. */
#include "tools/school/grade/grade.h"

#include "tools/school/grade/items.h"
#include "tools/school/grade/marks.h"
#include "tools/school/grade/process.h"

#include <math.h>
#include <stdlib.h>

enum { STACK_BYTES = 8 << 20 };

typedef struct {
    GradingJob question;
    Entry *answer;
    int rows_before;
} Job;

/* One row of one exercise. */
typedef struct {
    Grades *grades;
    int number;
    Entry *versions;
} Row;

typedef enum { READING, CHECKING, SOLVING, OVER } Stage;

struct Grading {
    Arena *arena;
    GradingRequest request;
    Term term;
    Stage stage;
    Thread *reader;
    ARRAY(Row) rows;
    ARRAY(Job) jobs; /* an exercise at a time */
    Batch batch;
    Solving solving;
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

static Bytes ask(void *context, Arena *arena, int job, int previous)
{
    const Grading *self = context;
    const Exercise *known = previous == NO_JOB ? NULL : self->jobs.items[previous].question.exercise;
    return grading_question(arena, &self->request, self->jobs.items[job].question, known);
}

/* Nothing more is graded by an exercise that cannot be verified. */
static bool take(void *context, Arena *arena, int number, Reply reply)
{
    const Job *job = &((Grading *)context)->jobs.items[number];
    Entry *entry = job->answer;
    *entry = grading_reply(arena, job->question, reply);
    entry->file = job->question.version;
    if (job->question.row)
        return true;
    if (entry->problem) {
        entry->check.fault.arena = arena;
        report_error(&entry->check.fault, span_of_file(arena, job->question.exercise->files.name), "%s",
                     entry->problem);
    }
    return !entry->check.fault.errors;
}

/* A version that could not be graded may be the pupil's best, so it goes before a zero. */
static double worth_of(const Entry *entry)
{
    if (entry->choice.is_set)
        return entry->choice.points;
    if (entry->is_no_answer)
        return -2;
    if (entry->problem)
        return 0;
    return entry->check.points > 0 ? entry->check.points : -1;
}

/* Of two that earn the same, the one that ranks higher or has more stars; or else the earlier, which may be the current
 * text. */
bool entry_is_better(const Entry *entry, const Entry *best, Ranking ranking)
{
    if (entry->choice.is_set != best->choice.is_set)
        return entry->choice.is_set;
    if (worth_of(entry) != worth_of(best))
        return worth_of(entry) > worth_of(best);
    if (ranking && entries_compare(entry, best, ranking) != 0)
        return entries_compare(entry, best, ranking) < 0;
    return entry->check.stars > best->check.stars;
}

static void take_best_version(Arena *arena, const Row *graded)
{
    Submission *row = &graded->grades->class.rows.items[graded->number];
    Entry best = {.problem = row->problem};
    for (int i = 0; i < row->versions.count && !row->problem && !best.check.fault.errors; i++)
        if (!best.file || graded->versions[i].check.fault.errors ||
            entry_is_better(&graded->versions[i], &best, graded->grades->ranking))
            best = graded->versions[i];
    if (best.file) {
        row->path = best.file->path;
        row->name = best.file->name;
    }
    if (row->doubt && !best.problem && !best.check.fault.errors && !works_on_show(&best.check))
        best = (Entry){.problem = row->doubt, .is_no_answer = row->is_named_otherwise};
    best.submission = row;
    if (best.problem)
        leave_ungraded(arena, graded->grades, &best);
    ARRAY_PUSH(arena, graded->grades->entries, best);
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

/* A mark keeps its share of the points when the exercise gets more or fewer. */
static void scale_mark(Choice *choice, int most_points)
{
    if (choice->most_points > 0)
        choice->points = round(10 * choice->points * most_points / choice->most_points) / 10;
    choice->most_points = most_points;
}

/* A pupil's files that the teacher has not chosen lose their rows. */
static void heed_choices(Grading *self, Grades *grades)
{
    Arena *arena = self->arena;
    const char *exercise = grades->exercise->files.name;
    const Entry **chosen = ARENA_NEW(arena, const Entry *, grades->class.pupils);
    ARRAY_EACH (Entry, entry, grades->unchosen) {
        entry->choice = choice_for(arena, self->term.choices, exercise, &grades->class, entry->submission);
        scale_mark(&entry->choice, grades->exercise->settings.points);
        if (entry->choice.among)
            chosen[entry->submission->owner] = entry;
    }
    grades->lapsed = choices_lapsed(arena, self->term.choices, exercise, &grades->class);
    grades->of_other_class = choices_of_other_class(arena, self->term.choices, exercise, &grades->class);
    grades->entries.count = grades->graded = grades->right = 0;
    grades->has_set_mark = false;
    ARRAY_EACH (const Entry, each, grades->unchosen) {
        if (chosen[each->submission->owner] && chosen[each->submission->owner] != each)
            continue;
        Entry entry = *each;
        entry.own_points = entry.check.points;
        if (entry.choice.is_set)
            entry.check.points = entry.choice.points;
        grades->has_set_mark |= entry.choice.is_set;
        grades->graded += entry_has_points(&entry);
        grades->right += entry.check.right;
        ARRAY_PUSH(arena, grades->entries, entry);
    }
    contest_rank(arena, grades);
    link_same_fingerprints(arena, grades);
}

static void sum_up(Grading *self, Grades *grades)
{
    Diagnostics *diagnostics = &self->term.diagnostics;
    settle_rows(self->arena, grades, diagnostics);
    ARRAY_EACH (const Entry, entry, grades->entries) {
        ARRAY_PUSH(self->arena, grades->unchosen, *entry);
        if (entry->is_misread && !grades->encodings.items)
            grades->encodings = encodings_to_offer(self->arena, self->request.encodings);
        if (!diagnostics->errors)
            diagnostics_append(diagnostics, &entry->check.fault);
    }
    heed_choices(self, grades);
}

static void plan_row(Grading *self, Grades *grades, int number)
{
    const Submission *row = &grades->class.rows.items[number];
    Entry *versions = ARENA_NEW(self->arena, Entry, row->versions.count);
    /* Verifying makes all the patterns' worlds and goals, which that process then has for its programs. */
    if (number == 0 && grades->exercise->patterns.count > 0)
        ARRAY_PUSH(self->arena, self->jobs,
                   (Job){{grades->exercise, .accepted = grades->accepted},
                         ARENA_NEW(self->arena, Entry, 1),
                         self->rows.count});
    for (int i = 0; i < row->versions.count && !row->problem; i++) {
        const HandedFile *version = &row->versions.items[i];
        versions[i] = (Entry){.file = version, .problem = version->problem};
        if (!version->problem)
            ARRAY_PUSH(self->arena, self->jobs,
                       (Job){{grades->exercise, row, version, grades->accepted}, &versions[i], self->rows.count});
    }
    ARRAY_PUSH(self->arena, self->rows, (Row){grades, number, versions});
}

static void plan_jobs(void *context)
{
    Grading *self = context;
    Diagnostics *diagnostics = &self->term.diagnostics;
    const Class *classes = class_read(self->request.paths, self->request.exercises, diagnostics);
    self->term.choices_path = choices_path(self->arena, self->request.paths);
    self->term.choices = choices_read(self->term.choices_path, diagnostics);
    ARRAY_EACH (Grades, grades, self->term.levels) {
        grades->class = classes[grades - self->term.levels.items];
        const char *name = grades->exercise->files.name;
        choices_add_rows(self->arena, self->term.choices, name, &grades->class);
        grades->accepted = choices_accepted(self->arena, self->term.choices, name, &grades->class);
        for (int row = 0; row < grades->class.rows.count && !diagnostics->errors; row++)
            plan_row(self, grades, row);
    }
    if (self->rows.count == 0 && !diagnostics->errors)
        report_error(diagnostics, (Span){0}, _("there is no program to grade"));
}

static void finish_term(Grading *self)
{
    Term *term = &self->term;
    ARRAY_EACH (const Job, job, self->jobs)
        if (!job->question.row)
            diagnostics_append(&term->diagnostics, &job->answer->check.fault);
    bool is_whole = !term->diagnostics.errors && self->batch.done == self->batch.count;
    for (int i = 0; i < self->rows.count && is_whole; i++)
        take_best_version(self->arena, &self->rows.items[i]);
    ARRAY_EACH (Grades, grades, term->levels) {
        if (is_whole)
            sum_up(self, grades);
        if (term->diagnostics.errors)
            grades->entries.count = 0;
    }
    if (!term->name)
        term->levels.items->diagnostics = term->diagnostics;
}

static void start_solving(Grading *self)
{
    self->solving.seconds = self->request.solver_seconds;
    ARRAY_EACH (Grades, grades, self->term.levels)
        if (grades->ranking && grades->entries.count > 0 && exercise_board(grades->exercise))
            ARRAY_PUSH(self->arena, self->solving.jobs,
                       contest_solve_job(grades, self->request.check.limits.max_steps));
    solving_start(&self->solving);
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
        ARRAY_PUSH(arena, self->term.levels,
                   (Grades){exercise, .checks = checks, .ranking = request->ranking, .diagnostics.arena = arena});
    }
    self->reader = thread_new(plan_jobs, NULL, self, STACK_BYTES);
    thread_resume(self->reader);
    return self;
}

bool grading_wait(Grading *grading, double seconds)
{
    if (grading->stage == READING && thread_wait(grading->reader, seconds)) {
        grading->batch = (Batch){&grader, grading->jobs.count, ask, take, .context = grading};
        batch_start(&grading->batch);
        grading->stage = CHECKING;
    }
    if (grading->stage == CHECKING && batch_wait(&grading->batch, seconds)) {
        finish_term(grading);
        start_solving(grading);
        grading->stage = SOLVING;
    }
    if (grading->stage == SOLVING && batch_wait(&grading->solving.batch, seconds))
        grading->stage = OVER;
    return grading->stage == OVER;
}

GradingProgress grading_progress(const Grading *grading)
{
    if (grading->stage == READING)
        return (GradingProgress){0};
    if (grading->stage == SOLVING)
        return (GradingProgress){grading->solving.batch.done, grading->solving.jobs.count, true};
    int done = grading->batch.done;
    int rows = grading->rows.count;
    return (GradingProgress){done < grading->jobs.count ? grading->jobs.items[done].rows_before : rows, .total = rows};
}

const Term *grading_term(const Grading *grading)
{
    return &grading->term;
}

const Grades *grading_grades(const Grading *grading)
{
    return grading->term.levels.items;
}

bool grading_choose(Grading *grading, Choices changes, Diagnostics *diagnostics)
{
    Term *term = &grading->term;
    if (!choices_save(term->choices_path, changes, diagnostics))
        return false;
    term->choices = choices_read(term->choices_path, &(Diagnostics){.arena = grading->arena});
    ARRAY_EACH (Grades, grades, term->levels)
        heed_choices(grading, grades);
    return true;
}

void grading_free(Grading *grading)
{
    thread_free(grading->reader);
    batch_close(&grading->batch);
    batch_close(&grading->solving.batch);
    arena_free(grading->arena);
}
