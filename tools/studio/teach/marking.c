#include "tools/studio/teach/marking.h"

#include "compiler/os/folder.h"
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "tools/school/grade/marks.h"
#include "tools/school/report/report.h"
#include "tools/studio/file_chooser.h"
#include "tools/studio/teach/anonymous.h"
#include "tools/studio/teach/parts.h"
#include "tools/studio/teach/projector.h"
#include "tools/studio/work.h"

#include <math.h>
#include <string.h>

enum { OPEN_OVERVIEW, OPEN_WORKBOOK, SHOW_FOLDER, USE_ENCODINGS, TRUST_C, PLAY };
static const double SECONDS_BETWEEN_LOOKS = 0.05;

typedef struct {
    Arena *arena;
    Studio *studio;
    Exercise exercise;
    bool is_copy; /* a hand-out, or what the studio keeps of an exercise for a pupil */
    GradingRequest request;
    Grading *grading;

    /* Once it is over. */
    const Grades *grades;
    Mistakes mistakes;
    const char *folder;
    ReportFiles report;
    Diagnostics writing;
    Scroll scroll;
} Marking;

bool marking_is_class(Paths paths)
{
    const char *path = paths.items[0];
    if (paths.count > 1 && language_of_file(path) && language_of_file(paths.items[1]))
        return true;
    if (file_kind(path) != FILE_FOLDER && !file_has_ending(path, ".zip"))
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
    const char *class = parent ? file_base_name(self->request.paths.count > 1 ? parent : real) : "";
    const char *name = arena_printf(arena, _("%s - marks for %s"),
                                    file_has_ending(class, ".zip") ? exercise_file_stem(arena, class) : class,
                                    self->exercise.files.name);
    self->folder = parent ? folder_path(arena, parent, name) : NULL;
    if (!parent || !class_report_prepare(self->folder, &(Diagnostics){.arena = arena}))
        self->folder = folder_path(arena, self->studio->pupil.folder, name);
    self->writing = (Diagnostics){.arena = arena};
    self->report = class_report_write(self->grades, self->folder, &self->writing);
}

static double tick(void *target, double seconds)
{
    (void)seconds;
    Marking *self = target;
    if (self->grades)
        return INFINITY;
    if (!grading_wait(self->grading, 0))
        return SECONDS_BETWEEN_LOOKS;
    self->grades = grading_grades(self->grading);
    if (!self->grades->diagnostics.errors) {
        self->mistakes = mistakes_of(self->arena, self->grades);
        write_report(self);
    }
    return INFINITY;
}

static void play(Marking *self, const Mistake *mistake)
{
    const Task *first = self->exercise.tasks.items;
    const Entry *entry = mistake->example;
    Show show = {mistake->title,
                 entry_anonymous_text(self->arena, entry),
                 self->exercise.language,
                 is_c_file(entry->submission->name),
                 first->world,
                 {first->goals.items, first->goals.count}};
    if (mistake->finding && mistake->finding->world) {
        show.world = mistake->finding->world;
        show.goals = mistake->finding->goals;
    }
    projector_open(self->studio, &show);
}

static void grade_again(Marking *self, bool trusts_c)
{
    self->request.check.runs_c |= trusts_c;
    for (int i = 0; !trusts_c && i < self->grades->encodings.count; i++)
        ARRAY_PUSH(self->arena, self->request.encodings,
                   arena_printf(self->arena, "%s", self->grades->encodings.items[i]));
    grading_free(self->grading);
    self->grades = NULL;
    self->grading = grading_start(&self->request);
}

static void run(void *target, int command, int value)
{
    Marking *self = target;
    switch (command) {
    case OPEN_OVERVIEW: studio_show_file(self->report.overview); break;
    case OPEN_WORKBOOK: studio_show_file(self->report.workbook); break;
    case SHOW_FOLDER: studio_show_file(self->folder); break;
    case USE_ENCODINGS:
    case TRUST_C: grade_again(self, command == TRUST_C); break;
    default: play(self, &self->mistakes.items[value]);
    }
}

static void draw_share(Ui *ui, Rect bar, int part, int whole, Colour colour)
{
    canvas_rounded(&ui->canvas, bar, bar.height / 2, EDGE);
    bar.width = MAX(bar.height, bar.width * part / MAX(1, whole));
    if (part > 0)
        canvas_rounded(&ui->canvas, bar, bar.height / 2, colour);
}

static void draw_progress(const Marking *self, Ui *ui, Rect area)
{
    GradingProgress progress = grading_progress(self->grading);
    cut_top(&area, area.height / 3);
    teach_note(ui, &area, NOTE_INFO,
               progress.total ? arena_printf(ui->arena, _("Grading: %d of %d"), progress.done, progress.total)
                              : _("Reading the class…"));
    draw_share(ui, teach_row(ui, &area, 16), progress.done, progress.total, BLUE);
}

static void draw_summary(Marking *self, Ui *ui, Rect *area)
{
    const Grades *grades = self->grades;
    ui_paragraph(ui, area, ui_bold(ui, TEXT_HEADING, INK),
                 arena_printf(ui->arena, _("All right: %d of %d"), grades->right, grades->graded));
    cut_top(area, scaled(ui, GAP));
    if (self->is_copy)
        teach_note(ui, area, NOTE_WARNING,
                   _("These marks are by a pupil's copy of the exercise, which may be old or lack the patterns. To "
                     "grade by your own, open it under For teachers."));
    ARRAY_EACH (Diagnostic *, each, self->writing.list)
        teach_note(ui, area, (*each)->severity == SEVERITY_ERROR ? NOTE_ERROR : NOTE_WARNING,
                   error_in_words(ui->arena, *each));
    if (self->report.overview)
        teach_note(ui, area, NOTE_SUCCESS, arena_printf(ui->arena, _("The report is in the folder %s"), self->folder));
    Button buttons[] = {
        {.label = N_("Open the report"),
         .handler = {run, self, OPEN_OVERVIEW, 0},
         BUTTON_PRIMARY,
         .disabled = !self->report.overview},
        {.label = N_("Open the spreadsheet"),
         .handler = {run, self, OPEN_WORKBOOK, 0},
         .disabled = !self->report.workbook},
        {.label = N_("Show the folder"), .handler = {run, self, SHOW_FOLDER, 0}, .disabled = !self->report.overview},
    };
    teach_buttons(ui, area, buttons, COUNT_OF(buttons));
}

static void draw_ungraded(Marking *self, Ui *ui, Rect *area)
{
    const Grades *grades = self->grades;
    int count = grades->entries.count - grades->graded;
    if (grades->diagnostics.warnings)
        teach_note(ui, area, NOTE_WARNING,
                   arena_printf(ui->arena, _("Warnings in the report: %d"), grades->diagnostics.warnings));
    if (count > 0)
        teach_note(ui, area, NOTE_WARNING,
                   arena_printf(ui->arena, _("Not graded: %d. That is not a zero: the report says why."), count));
    if (grades->encodings.count > 0) {
        const char *names = texts_joined(ui->arena, (Texts){grades->encodings.items, grades->encodings.count, 0}, ", ");
        Button again = {.text = arena_printf(ui->arena, _("Grade the files in other encodings too (%s)"), names),
                        .name = "encodings",
                        .handler = {run, self, USE_ENCODINGS, 0}};
        teach_buttons(ui, area, &again, 1);
    }
    bool has_c = false;
    ARRAY_EACH (const Entry, entry, grades->entries)
        has_c |= is_c_file(entry->submission->name);
    if (has_c && !self->request.check.runs_c) {
        teach_remark(ui, area, _("A program in C can do anything with your files, so none has been run."));
        teach_buttons(
            ui, area,
            &(Button){.label = N_("I trust these programs in C: grade them"), .handler = {run, self, TRUST_C, 0}}, 1);
    }
}

static void draw_mistake(Marking *self, Ui *ui, Rect *list, int index)
{
    const Mistake *mistake = &self->mistakes.items[index];
    Rect card = ui_card(ui, teach_row(ui, list, 72));
    Button play = {"▶", N_("Show to the class"), .handler = {run, self, PLAY, index}};
    Rect place = cut_right(&card, ui_button_width(ui, &play));
    place.y += (place.height - scaled(ui, BUTTON_HEIGHT)) / 2;
    place.height = scaled(ui, BUTTON_HEIGHT);
    bool runs = !mistake->finding || mistake->finding->left;
    if (runs && mistake->example->check.memory != 0)
        ui_button(ui, place, &play);
    cut_right(&card, scaled(ui, GAP));
    ui_label(ui, cut_left(&card, scaled(ui, 70)), ui_bold(ui, TEXT_HEADING, RED), ALIGN_CENTRE,
             arena_printf(ui->arena, "%d×", mistake->entries.count));
    draw_share(ui, cut_bottom(&card, scaled(ui, 8)), mistake->entries.count, self->grades->graded, RED);
    ui_label(ui, card, ui_pen(ui, TEXT_NORMAL, INK), ALIGN_LEFT, mistake->title);
}

/* No pupil is named here, since the projector may be on already. */
static void draw(void *target, Ui *ui, Rect area)
{
    Marking *self = target;
    studio_bar(self->studio, &area, arena_printf(ui->arena, _("Marks: %s"), exercise_title(&self->exercise)), NULL, 0);
    area = studio_column(ui, rect_inset(area, scaled(ui, 2 * GAP)), 920);
    if (!self->grades) {
        draw_progress(self, ui, area);
        return;
    }
    const Diagnostic *error = diagnostics_first_error(&self->grades->diagnostics);
    if (error) {
        teach_note(ui, &area, NOTE_ERROR, error_in_words(ui->arena, error));
        return;
    }
    area = ui_scroll_begin(ui, area, &self->scroll);
    draw_summary(self, ui, &area);
    draw_ungraded(self, ui, &area);
    cut_top(&area, scaled(ui, GAP));
    if (self->mistakes.count > 0) {
        teach_heading(ui, &area, _("The class's mistakes"));
        teach_remark(ui, &area, _("An example is shown without the pupil's name or comments."));
    }
    for (int i = 0; i < self->mistakes.count; i++)
        draw_mistake(self, ui, &area, i);
    ui_scroll_end(ui, &self->scroll, area);
}

static void close_marking(void *target)
{
    Marking *self = target;
    grading_free(self->grading);
    arena_free(self->arena);
}

void marking_open(Studio *studio, const char *exercise, Paths class)
{
    Arena *arena = arena_new();
    Marking *self = ARENA_NEW(arena, Marking, 1);
    Diagnostics diagnostics = {.arena = arena};
    *self =
        (Marking){arena, studio,
                  .exercise = exercise_load(arena_printf(arena, "%s", exercise), (ExerciseOptions){.with_goals = true},
                                            &default_run_options, &diagnostics)};
    if (diagnostics.errors) {
        studio_say_error(studio, _("The exercise is not ready"), &diagnostics);
        arena_free(arena);
        return;
    }
    self->is_copy = file_has_ending(exercise, ".zip");
    self->request = (GradingRequest){&self->exercise, .check = default_check_options};
    self->request.paths = paths_copy(arena, class);
    self->grading = grading_start(&self->request);
    studio_push(studio, (Page){self, draw, close_marking, .tick = tick});
}

typedef struct {
    Studio *studio;
    const char *exercise;
} PendingClass;

static void open_chosen(void *target, const char *class)
{
    const PendingClass *wanted = target;
    marking_open(wanted->studio, wanted->exercise, (Paths){.items = &class, .count = 1});
}

void marking_choose_class(Studio *studio, const char *exercise, Arena *arena)
{
    PendingClass *wanted = ARENA_NEW(arena, PendingClass, 1);
    *wanted = (PendingClass){studio, arena_printf(arena, "%s", exercise)};
    file_chooser_open(
        studio, (FileChoice){N_("Choose the class's zip or folder"), ENDING_ZIP, true, .chosen = open_chosen, wanted});
}
