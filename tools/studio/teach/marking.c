/* The page that grades a class. */
#include "tools/school/grade/term.h"
#include "tools/school/report/report.h"
#include "tools/studio/pages.h"
#include "tools/studio/teach/teach.h"

#include <math.h>

enum { OPEN_OVERVIEW, OPEN_WORKBOOK, SHOW_FOLDER, USE_ENCODING, RANK, REVIEW, AFTER_REVIEW, PLAY };
enum { DOWNLOAD_CHOICES, OPEN_CHOICES, STAY, LEAVE };
static const double SECONDS_BETWEEN_LOOKS = 0.05, SLICE_SECONDS = 0.008;

typedef struct {
    Arena *arena;
    Studio *studio;
    bool is_copy;  /* a hand-out, or what the studio keeps of an exercise for a pupil */
    Texts unready; /* the titles of those exercises of a term that are left out */
    GradingRequest request;
    Grading *grading;

    /* A browser keeps no choices. */
    const char *choices_path;
    unsigned long long safe_choices; /* the file's stamp when the teacher last had a copy, or gave them up */
    bool asks_to_leave;

    /* Once it is over. */
    const Term *term;
    Mistakes mistakes; /* in a term, the commonest of each level */
    const char *folder;
    Report *unwritten; /* NULL unless it is being written */
    ReportFiles report;
    Diagnostics writing;
    Scroll scroll;
} Marking;

bool marking_is_class(Paths paths)
{
    const char *path = paths.items[0];
    if (paths.count > 1 && language_of_file(path) && language_of_file(paths.items[1]))
        return true;
    if (file_kind(path) != FILE_FOLDER && !file_ends_in(path, ENDING_ZIP))
        return false;
    Diagnostics as_exercise = {.arena = arena_new()};
    Exercise exercise = exercise_load(path, (ExerciseOptions){.with_goals = true}, &default_run_options, &as_exercise);
    bool is_class = as_exercise.errors && !exercise_file_with_role(&exercise.files, ROLE_GOAL) &&
                    !exercise_file_with_role(&exercise.files, ROLE_SETTINGS);
    arena_free(as_exercise.arena);
    return is_class;
}

/* Beside the class or, failing that, among the user's own work. */
static void write_report(Marking *self)
{
    Arena *arena = self->arena;
    const char *real = file_real_path(arena, self->request.paths.items[0]);
    const char *parent = real ? folder_parent(arena, real) : NULL;
    const char *whole = self->request.paths.count > 1 ? parent : real;
    const char *class = parent ? file_base_name(whole) : "";
    Exercises exercises = self->request.exercises;
    const char *name = arena_printf(arena, _("%s - marks for %s"),
                                    file_ends_in(class, ENDING_ZIP) ? exercise_file_stem(arena, class) : class,
                                    exercises.term ? exercises.term : exercises.items->files.name);
    self->folder = parent ? folder_path(arena, parent, name) : NULL;
    bool fits_beside = parent && class_report_prepare(self->folder, &(Diagnostics){.arena = arena});
    if (!fits_beside && !files_are_downloads) /* A browser would store it there. */
        self->folder = folder_path(arena, self->studio->pupil.folder, name);
    self->writing = (Diagnostics){.arena = arena};
    self->unwritten = class_report_start(self->term, self->folder, &self->writing);
}

static void take_grades(Marking *self)
{
    self->term = grading_term(self->grading);
    self->mistakes = (Mistakes){0};
    self->choices_path = arena_text(self->arena, self->term->choices_path);
    if (self->term->diagnostics.errors)
        return;
    ARRAY_EACH (const Grades, grades, self->term->levels) {
        Mistakes mistakes = mistakes_of(self->arena, grades);
        for (int i = 0; i < mistakes.count && (i == 0 || !self->term->name); i++)
            ARRAY_PUSH(self->arena, self->mistakes, mistakes.items[i]);
    }
    write_report(self);
}

static void finish_report(Marking *self)
{
    if (self->unwritten)
        self->report = class_report_finish(self->unwritten);
    self->unwritten = NULL;
}

static double tick(void *target, double seconds)
{
    (void)seconds;
    Marking *self = target;
    if (!self->term && !grading_wait(self->grading, 0))
        return SECONDS_BETWEEN_LOOKS;
    if (!self->term)
        take_grades(self);
    if (self->unwritten && !class_report_continue(self->unwritten, SLICE_SECONDS))
        return 0;
    finish_report(self);
    return INFINITY;
}

static void grade_again(Marking *self)
{
    finish_report(self);
    grading_free(self->grading);
    self->term = NULL;
    self->grading = grading_start(&self->request);
}

static void use_encoding(Marking *self, const char *encoding)
{
    ARRAY_PUSH(self->arena, self->request.encodings, arena_text(self->arena, encoding));
    grade_again(self);
}

static void rank(Marking *self, Ranking ranking)
{
    self->request.ranking = ranking == self->request.ranking ? UNRANKED : ranking;
    grade_again(self);
}

static void after_review(Marking *self, AfterReview after)
{
    if (after == REVIEW_GRADE_AGAIN)
        grade_again(self);
    else if (after == REVIEW_REPORT_AGAIN)
        take_grades(self);
}

static bool would_lose_choices(const Marking *self)
{
    return files_are_downloads && self->choices_path && file_stamp(self->choices_path) != self->safe_choices;
}

/* Choices from elsewhere, or from a browser's download, join those of the class. */
static void add_choices(void *target, const char *path)
{
    Marking *self = target;
    bool were_safe = !would_lose_choices(self);
    Diagnostics diagnostics = {.arena = self->arena};
    Choices choices = choices_read(path, &diagnostics);
    if (!diagnostics.errors && choices_save(self->choices_path, choices, &diagnostics))
        grade_again(self);
    else
        studio_say_error(self->studio, _("Your choice could not be kept"), &diagnostics);
    if (were_safe)
        self->safe_choices = file_stamp(self->choices_path);
}

static bool take_files(void *target, Paths paths)
{
    bool are_choices = ((Marking *)target)->choices_path && file_has_ending(paths.items[0], ".json");
    if (are_choices)
        add_choices(target, paths.items[0]);
    return are_choices;
}

static void keep_choices(void *target, int command, int value)
{
    (void)value;
    Marking *self = target;
    bool leaves = self->asks_to_leave && command != STAY;
    self->asks_to_leave = false;
    if (command == OPEN_CHOICES)
        file_chooser_open(self->studio, (FileChoice){N_("Open your earlier choices…"), .chosen = add_choices, self});
    if (command == DOWNLOAD_CHOICES)
        studio_show_file(self->choices_path);
    if (command == DOWNLOAD_CHOICES || command == LEAVE)
        self->safe_choices = file_stamp(self->choices_path);
    if (leaves)
        studio_go_on(self->studio);
}

static bool may_close(void *target)
{
    Marking *self = target;
    self->asks_to_leave = would_lose_choices(self);
    return !self->asks_to_leave;
}

static void run(void *target, int command, int value)
{
    Marking *self = target;
    switch (command) {
    case OPEN_OVERVIEW: studio_show_file(self->report.overview); break;
    case OPEN_WORKBOOK: studio_show_file(self->report.workbook); break;
    case SHOW_FOLDER: studio_show_file(self->folder); break;
    case USE_ENCODING: use_encoding(self, term_totals(self->term).encodings.items[value]); break;
    case RANK: rank(self, (Ranking)value); break;
    case REVIEW: review_open(self->studio, self->grading, (Handler){run, self, AFTER_REVIEW, REVIEW_UNCHANGED}); break;
    case AFTER_REVIEW: after_review(self, (AfterReview)value); break;
    default: projector_open_mistake(self->studio, &self->mistakes.items[value]);
    }
}

static void draw_share(Ui *ui, Rect bar, int part, int whole, Colour colour)
{
    canvas_rounded(&ui->canvas, bar, bar.height / 2, EDGE);
    bar.width = MAX(bar.height, bar.width * part / MAX(1, whole));
    if (part > 0)
        canvas_rounded(&ui->canvas, bar, bar.height / 2, colour);
}

static void draw_progress(const Marking *self, Layout *page)
{
    Ui *ui = page->ui;
    GradingProgress progress = grading_progress(self->grading);
    layout_next(page, layout_share(page, 1.0 / 3));
    const char *format =
        progress.is_solving ? _("The solver is looking for the best program: %d of %d") : _("Grading: %d of %d");
    layout_note(page, NOTE_INFO,
                progress.total ? arena_printf(ui->arena, format, progress.done, progress.total)
                               : _("Reading the class…"));
    draw_share(ui, layout_next(page, ui->size.line), progress.done, progress.total, BLUE);
}

static void draw_summary(Marking *self, Layout *list)
{
    Ui *ui = list->ui;
    TermTotals totals = term_totals(self->term);
    layout_text(list, ui_bold(ui, TEXT_HEADING, INK),
                arena_printf(ui->arena, _("All right: %d of %d"), totals.right, totals.graded));
    if (self->is_copy)
        layout_note(list, NOTE_WARNING,
                    _("These marks are by a pupil's copy of the exercise, which may be old or lack the patterns. To "
                      "grade by your own, open it under For teachers."));
    if (self->unready.count > 0)
        layout_note(list, NOTE_WARNING,
                    arena_printf(ui->arena, _("Left out, since not ready: %s. Open each to see why."),
                                 texts_joined(ui->arena, self->unready, ", ")));
    ARRAY_EACH (Diagnostic *, each, self->writing.list)
        layout_note(list, (*each)->severity == SEVERITY_ERROR ? NOTE_ERROR : NOTE_WARNING,
                    error_in_words(ui->arena, *each));
    if (files_are_downloads)
        layout_note(list, NOTE_INFO, _("The browser keeps nothing of this class. Download what you need."));
    else if (self->report.overview)
        layout_note(list, NOTE_SUCCESS, arena_printf(ui->arena, _("The report is in the folder %s"), self->folder));
    Button buttons[] = {
        {.label = N_("Open the report"),
         .handler = {run, self, OPEN_OVERVIEW, 0},
         BUTTON_PRIMARY,
         .disabled = !self->report.overview},
        {.label = files_are_downloads ? N_("Download the spreadsheet") : N_("Open the spreadsheet"),
         .handler = {run, self, OPEN_WORKBOOK, 0},
         .disabled = !self->report.workbook},
        {.label = files_are_downloads ? N_("Download the report") : N_("Show the folder"),
         .handler = {run, self, SHOW_FOLDER, 0},
         .disabled = !self->report.overview},
    };
    layout_buttons(list, buttons, COUNT_OF(buttons));
}

static void draw_attention(Marking *self, Layout *list)
{
    Arena *arena = list->ui->arena;
    int count = 0;
    ARRAY_EACH (const Grades, grades, self->term->levels)
        count += grades_attention_count(arena, grades);
    if (count > 0)
        layout_note(list, NOTE_INFO, arena_printf(arena, _("Things that need your attention: %d"), count));
    layout_buttons(list, &(Button){.label = N_("Look at each pupil, and set marks"), .handler = {run, self, REVIEW, 0}},
                   1);
}

static const char *choices_warning(void)
{
    return _("Your choices are lost when this page closes. Download them, and open them with this class next time.");
}

static Button download_button(Marking *self)
{
    return (Button){
        .label = N_("Download your choices"), .handler = {keep_choices, self, DOWNLOAD_CHOICES, 0}, BUTTON_PRIMARY};
}

static void draw_choices_file(Marking *self, Layout *list)
{
    Button buttons[] = {{.label = N_("Open your earlier choices…"), .handler = {keep_choices, self, OPEN_CHOICES, 0}},
                        download_button(self)};
    if (would_lose_choices(self))
        layout_note(list, NOTE_WARNING, choices_warning());
    layout_buttons(list, buttons, file_exists(self->choices_path) ? 2 : 1);
}

static void draw_contest(Marking *self, Layout *list)
{
    Ranking ranking = self->request.ranking;
    Button scores[] = {
        {.label = N_("Rank by memory"), .handler = {run, self, RANK, BY_MEMORY}, .lit = ranking == BY_MEMORY},
        {.label = N_("Rank by time"), .handler = {run, self, RANK, BY_TIME}, .lit = ranking == BY_TIME},
    };
    layout_buttons(list, scores, COUNT_OF(scores));
    if (ranking)
        layout_remark(list, _("The ranks are in the report."));
    if (ranking && !self->term->name)
        layout_remark(list, contest_in_words(list->ui->arena, self->term->levels.items));
}

static void draw_ungraded(Marking *self, Layout *list)
{
    Ui *ui = list->ui;
    TermTotals totals = term_totals(self->term);
    int count = totals.rows - totals.graded;
    int warnings = self->term->diagnostics.warnings;
    if (warnings)
        layout_note(list, NOTE_WARNING, arena_printf(ui->arena, _("Warnings in the report: %d"), warnings));
    if (count > 0)
        layout_note(list, NOTE_WARNING,
                    arena_printf(ui->arena, _("Not graded: %d. That is not a zero: the report says why."), count));
    if (totals.encodings.count == 0)
        return;
    layout_remark(list, _("Some files are in another encoding. Choose one to read them in:"));
    Button *choices = ARENA_NEW(ui->arena, Button, totals.encodings.count);
    for (int i = 0; i < totals.encodings.count; i++)
        choices[i] =
            (Button){.text = totals.encodings.items[i], .name = "encodings", .handler = {run, self, USE_ENCODING, i}};
    layout_buttons(list, choices, totals.encodings.count);
}

static void draw_mistake(Marking *self, Layout *list, int index)
{
    Ui *ui = list->ui;
    const Mistake *mistake = &self->mistakes.items[index];
    const Grades *grades = mistake->grades;
    if (self->term->name)
        layout_text(list, ui_bold(ui, TEXT_NORMAL, INK),
                    arena_printf(ui->arena, _("%s: %d of %d are right"),
                                 term_level_title(ui->arena, self->term, grades), grades->right, grades->graded));
    Layout row = ui_row(ui, ui_card(ui, layout_next(list, ui->size.control + 2 * ui->size.gap)), GAP_NORMAL);
    Button play = {"▶", N_("Show to the class"), .handler = {run, self, PLAY, index}};
    Rect place = layout_last(&row, ui_button_width(ui, &play));
    bool runs = !mistake->finding || mistake->finding->left;
    if (runs && mistake->example->check.memory != 0)
        ui_button(ui, place, &play);
    ui_label(ui, layout_next(&row, 2 * ui->size.control), ui_bold(ui, TEXT_HEADING, RED), ALIGN_CENTRE,
             arena_printf(ui->arena, "%d×", mistake->entries.count));
    Layout column = ui_column(ui, row.rest, GAP_TIGHT);
    layout_label(&column, ui_pen(ui, TEXT_NORMAL, INK), mistake->title);
    draw_share(ui, column.rest, mistake->entries.count, grades->graded, RED);
}

/* No pupil is named here, since the projector may be on already. */
static void draw_marks(Marking *self, Ui *ui, Rect area)
{
    Exercises exercises = self->request.exercises;
    const char *title = exercises.term ? exercises.term : exercise_title(exercises.items);
    Layout page = studio_page(self->studio, area, arena_printf(ui->arena, _("Marks: %s"), title));
    if (!self->term || self->unwritten) {
        draw_progress(self, &page);
        return;
    }
    const Diagnostic *error = diagnostics_first_error(&self->term->diagnostics);
    if (error) {
        layout_note(&page, NOTE_ERROR, error_in_words(ui->arena, error));
        return;
    }
    Layout list = ui_list_begin(ui, page.rest, GAP_NORMAL, &self->scroll);
    draw_summary(self, &list);
    draw_ungraded(self, &list);
    draw_attention(self, &list);
    if (files_are_downloads)
        draw_choices_file(self, &list);
    draw_contest(self, &list);
    layout_space(&list, GAP_WIDE);
    if (self->mistakes.count > 0) {
        layout_heading(&list, _("The class's mistakes"));
        layout_remark(&list, _("An example is shown without the pupil's name or comments."));
    }
    for (int i = 0; i < self->mistakes.count; i++)
        draw_mistake(self, &list, i);
    ui_list_end(&list, &self->scroll);
}

static void draw(void *target, Ui *ui, Rect area)
{
    Marking *self = target;
    draw_marks(self, ui, area);
    Button answers[] = {{.label = N_("Cancel"), .handler = {keep_choices, self, STAY, 0}},
                        {.label = N_("Leave without them"), .handler = {keep_choices, self, LEAVE, 0}},
                        download_button(self)};
    if (self->asks_to_leave)
        ui_question(ui, _("Download your choices"), choices_warning(), answers, COUNT_OF(answers), answers[0].handler);
}

bool marking_would_lose_choices(const Studio *studio)
{
    ARRAY_EACH (const Page, page, studio->pages)
        if (page->draw == draw && would_lose_choices(page->self))
            return true;
    return false;
}

static void close_marking(void *target)
{
    Marking *self = target;
    finish_report(self);
    grading_free(self->grading);
}

/* Next week's exercise lies half made among the others. */
static Exercises ready_among(Marking *self, Exercises all)
{
    ARRAY(Exercise) ready = {0};
    ARRAY_EACH (const Exercise, exercise, all)
        if (exercise->is_unready)
            ARRAY_PUSH(self->arena, self->unready, exercise_title(exercise));
        else
            ARRAY_PUSH(self->arena, ready, *exercise);
    return (Exercises){ready.items, ready.count, all.term};
}

static void open_marking(Studio *studio, const char *exercise, Paths class)
{
    Arena *arena = arena_new();
    Marking *self = ARENA_NEW(arena, Marking, 1);
    Diagnostics diagnostics = {.arena = arena};
    Exercises exercises = exercises_load(arena_text(arena, exercise), (ExerciseOptions){.with_goals = true},
                                         &default_run_options, &diagnostics);
    *self = (Marking){arena, .studio = studio};
    exercises = ready_among(self, exercises);
    if (exercises.count == 0 || (diagnostics.errors && self->unready.count == 0)) {
        studio_say_error(studio, _("The exercise is not ready"), &diagnostics);
        arena_free(arena);
        return;
    }
    self->is_copy = file_ends_in(exercise, ENDING_ZIP);
    self->request = (GradingRequest){exercises, .check = default_check_options, .solver_seconds = USUAL_SOLVER_SECONDS};
    ARRAY_EACH (const char *, path, class)
        ARRAY_PUSH(arena, self->request.paths, arena_text(arena, file_path_to_show(*path)));
    self->grading = grading_start(&self->request);
    studio_push(studio,
                (Page){self, draw, close_marking, .tick = tick, .take_files = take_files, may_close, .arena = arena});
}

bool marking_open(Studio *studio, const char *exercise, Paths paths)
{
    bool is_class = marking_is_class(paths);
    if (is_class)
        open_marking(studio, exercise, paths);
    return is_class;
}

typedef struct {
    Studio *studio;
    const char *exercise;
} PendingClass;

static void open_chosen(void *target, const char *class)
{
    const PendingClass *wanted = target;
    open_marking(wanted->studio, wanted->exercise, (Paths){.items = &class, .count = 1});
}

void marking_choose_class(Studio *studio, const char *exercise, Arena *arena)
{
    PendingClass *wanted = ARENA_NEW(arena, PendingClass, 1);
    *wanted = (PendingClass){studio, arena_text(arena, exercise)};
    file_chooser_open(
        studio, (FileChoice){N_("Choose the class's zip or folder"), ENDING_ZIP, true, .chosen = open_chosen, wanted});
}
