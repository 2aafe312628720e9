/* The page on which a teacher looks at each pupil's work, and sets a mark, chooses a file or accepts an answer. Unlike
 * the page of marks, it names pupils. */
#include "runtime/view/draw/code.h"
#include "tools/school/grade/marks.h"
#include "tools/studio/pages.h"
#include "tools/studio/teach/teach.h"

#include <math.h>
#include <stdlib.h>

enum { OPEN, CLOSE, PLAY, SET_MARK, COUNT_THIS, ACCEPT, UNDO, FORGET_LAPSED };

/* A term has thousands of rows. Only those near the view are made, for Tab and for a screen reader. */
enum { ROWS_WITHIN_REACH = 200 };

typedef struct {
    Arena *arena;
    Studio *studio;
    Grading *grading;
    Handler changed; /* its value is what the choices so far call for */
    Scroll scroll;

    /* The row that is open. */
    const Grades *grades;
    const Entry *entry; /* or NULL */
    CodePane code;
    NameField mark;
    Scroll notes;
} Review;

static void run(void *target, int command, int value);

/* The rows of all the exercises are numbered in one run. */
static void open_row(Review *self, int number)
{
    for (self->grades = grading_grades(self->grading); number >= self->grades->entries.count; self->grades++)
        number -= self->grades->entries.count;
    const Entry *entry = self->entry = &self->grades->entries.items[number];
    self->code.top = self->code.cursor = 0;
    code_pane_show(&self->code, entry->text ? source_of_text(self->arena, "", entry->text) : NULL, entry->tints, NULL);
    const char *points = entry_has_points(entry) ? points_in_words(self->arena, entry->check.points) : "";
    self->mark = name_field_new(self->arena, &self->studio->ui, points, (Handler){run, self, SET_MARK, 0});
    self->notes = (Scroll){0};
}

static void choose(Review *self, Choices changes, AfterReview after)
{
    Diagnostics diagnostics = {.arena = self->arena};
    if (!grading_choose(self->grading, changes, &diagnostics)) {
        studio_say_error(self->studio, _("Your choice could not be kept"), &diagnostics);
        return;
    }
    self->entry = NULL;
    self->changed.value = MAX(self->changed.value, (int)after);
    if (after == REVIEW_GRADE_AGAIN)
        studio_back(self->studio);
}

/* In tenths, with a point or a comma. */
static bool read_mark(const char *text, int most, double *points)
{
    size_t digits = strspn(text, "0123456789");
    const char *rest = text + digits;
    bool has_tenths = (*rest == '.' || *rest == ',') && strspn(rest + 1, "0123456789") == 1;
    *points = (double)strtoll(text, NULL, 10) + (has_tenths ? (rest[1] - '0') / 10.0 : 0);
    return digits > 0 && !rest[has_tenths ? 2 : 0] && *points <= most;
}

static void decide(Review *self, int command)
{
    const Entry *entry = self->entry;
    int most = self->grades->exercise->settings.points;
    Choice choice = entry->choice;
    if (command == SET_MARK) {
        choice.is_set = true;
        if (!read_mark(name_field_text(&self->mark, self->arena), most, &choice.points)) {
            self->mark.problem = arena_printf(self->arena, _("Write a number from 0 to %d, to a tenth."), most);
            return;
        }
    } else if (command == COUNT_THIS) {
        choice.among = choices_among(self->arena, &self->grades->class, entry->submission);
    } else if (command == ACCEPT) {
        choice.solution = entry->text;
        choice.language = entry->language;
    } else {
        choice = choice_undone(choice);
    }
    choose(self, (Choices){&choice, .count = 1},
           choice.solution == entry->choice.solution ? REVIEW_REPORT_AGAIN : REVIEW_GRADE_AGAIN);
}

/* A mark that was typed counts without Enter too. */
static void close_row(Review *self)
{
    const Entry *entry = self->entry;
    double points = 0;
    if (entry &&
        read_mark(name_field_text(&self->mark, self->arena), self->grades->exercise->settings.points, &points) &&
        !(entry_has_points(entry) && llround(10 * points) == llround(10 * entry->check.points)))
        decide(self, SET_MARK);
    self->entry = NULL;
}

static void play(const Review *self)
{
    Mistake own = {.title = exercise_title(self->grades->exercise),
                   .grades = self->grades,
                   .example = self->entry,
                   .finding = check_first_failure(&self->entry->check)};
    projector_open_mistake(self->studio, &own);
}

static void forget_lapsed(Review *self, const Grades *grades)
{
    Choices changes = {0};
    ARRAY_EACH (const Choice, choice, grades->lapsed)
        ARRAY_PUSH(self->arena, changes, choice_undone(*choice));
    choose(self, changes, REVIEW_REPORT_AGAIN);
}

static void run(void *target, int command, int value)
{
    Review *self = target;
    const Term *term = grading_term(self->grading);
    switch (command) {
    case OPEN: open_row(self, value); break;
    case CLOSE: close_row(self); break;
    case PLAY: play(self); break;
    case FORGET_LAPSED: forget_lapsed(self, &term->levels.items[value]); break;
    default: decide(self, command);
    }
}

static void draw_row(Review *self, Layout *list, const Grades *grades, const Entry *entry, int number)
{
    Ui *ui = list->ui;
    Rect place = layout_next(list, ui->size.item);
    if (abs(place.y - self->scroll.view.y) > ROWS_WITHIN_REACH * place.height)
        return;
    const char *label = entry->submission->label;
    const char *notes = texts_joined(ui->arena, entry_attention(ui->arena, entry), " · ");
    const char *points = mark_in_words(ui->arena, entry);
    Button button = {.text = arena_printf(ui->arena, "%s: %s. %s", label, points, notes),
                     .name = label,
                     .handler = {run, self, OPEN, number}};
    Layout row = ui_row(ui, ui_card_button(ui, place, &button), GAP_NORMAL);
    Pen bold = ui_bold(ui, TEXT_NORMAL, INK);
    ui_label(ui, layout_next(&row, layout_share(&row, 0.3)), bold, ALIGN_LEFT, label);
    ui_label(ui, layout_next(&row, 2 * ui->size.control), bold, ALIGN_RIGHT,
             *points ? arena_printf(ui->arena, "%s / %d", points, grades->exercise->settings.points) : "–");
    ui_label(ui, row.rest, ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_LEFT, notes);
}

static void draw_rows(Review *self, Layout *list, const Grades *grades, int first, bool need_attention)
{
    const char *heading = need_attention ? _("Needs your attention") : _("The others");
    for (int i = 0; i < grades->entries.count; i++) {
        const Entry *entry = &grades->entries.items[i];
        if ((entry_attention(list->ui->arena, entry).count > 0) != need_attention)
            continue;
        if (heading)
            layout_heading(list, heading);
        heading = NULL;
        draw_row(self, list, grades, entry, first + i);
    }
}

static void draw_list(Review *self, Layout *page)
{
    Ui *ui = page->ui;
    const Term *term = grading_term(self->grading);
    Layout list = ui_list_begin(ui, page->rest, GAP_NORMAL, &self->scroll);
    if (term->choices.count > 0 && files_are_downloads)
        layout_note(&list, NOTE_WARNING, _("When you have finished, go back and download your choices."));
    else if (term->choices.count > 0)
        layout_remark(&list, arena_printf(ui->arena, _("Your choices are kept in %s"), term->choices_path));
    int first = 0;
    ARRAY_EACH (const Grades, grades, term->levels) {
        if (term->name && grades->entries.count > 0)
            layout_text(&list, ui_bold(ui, TEXT_HEADING, INK), exercise_title(grades->exercise));
        Texts notes = grades_attention(ui->arena, grades);
        ARRAY_EACH (const char *, note, notes)
            layout_note(&list, NOTE_WARNING, *note);
        Handler forget = {run, self, FORGET_LAPSED, (int)(grades - term->levels.items)};
        if (grades->lapsed.count > 0)
            layout_buttons(&list, &(Button){.label = N_("Forget what has lapsed"), .handler = forget}, 1);
        draw_rows(self, &list, grades, first, true);
        draw_rows(self, &list, grades, first, false);
        first += grades->entries.count;
    }
    ui_list_end(&list, &self->scroll);
}

static void draw_choices(Review *self, Layout *column)
{
    const Entry *entry = self->entry;
    name_field_draw(
        &self->mark, column,
        arena_printf(column->ui->arena, _("Set the mark (of %d)"), self->grades->exercise->settings.points));
    if (entry_among_several(column->ui->arena, entry))
        layout_button(column, &(Button){.label = N_("Count only this file"), .handler = {run, self, COUNT_THIS, 0}});
    if (entry_may_be_solution(entry) && !entry->choice.solution) {
        layout_button(column, &(Button){.label = N_("Accept as one more solution"), .handler = {run, self, ACCEPT, 0}});
        layout_remark(column, _("The class is graded again, and whatever ends as this program does is right too."));
    }
    if (choice_is_made(&entry->choice))
        layout_button(column, &(Button){.label = N_("Take my choice back"), .handler = {run, self, UNDO, 0}});
}

static void draw_open_row(Review *self, Layout *page)
{
    Ui *ui = page->ui;
    const Entry *entry = self->entry;
    Handler close = {run, self, CLOSE, 0};
    Layout top = ui_row(ui, layout_next(page, ui->size.control), GAP_NORMAL);
    layout_last_button(&top, &(Button){.label = N_("All pupils"), .handler = close, .key = SDLK_ESCAPE});
    const Finding *failure = check_first_failure(&entry->check);
    if (!failure || failure->left)
        layout_last_button(&top, &(Button){"▶", N_("Show to the class"), .handler = {run, self, PLAY, 0}});
    ui_label(ui, top.rest, ui_bold(ui, TEXT_HEADING, INK), ALIGN_LEFT, entry->submission->label);
    Layout panes = ui_panes(ui, page->rest, GAP_NORMAL);
    if (entry->text)
        code_pane_draw(&self->code, ui, layout_next(&panes, layout_share(&panes, 0.45)),
                       (PaneLook){CODE_SIZE, .lit_line = failure ? failure->line : 0, .name = "source"});
    Layout column = ui_list_begin(ui, panes.rest, GAP_NORMAL, &self->notes);
    draw_choices(self, &column);
    Texts notes = entry_notes(ui->arena, entry);
    ARRAY_EACH (const char *, note, notes)
        layout_note(&column, NOTE_INFO, *note);
    ui_list_end(&column, &self->notes);
}

static void draw(void *target, Ui *ui, Rect area)
{
    (void)ui;
    Review *self = target;
    Layout page = studio_page(self->studio, area, _("The pupils' work"));
    if (self->entry)
        draw_open_row(self, &page);
    else
        draw_list(self, &page);
}

static void close_review(void *target)
{
    Review *self = target;
    close_row(self);
    code_pane_show(&self->code, NULL, NULL, NULL);
    handler_run(self->changed);
}

void review_open(Studio *studio, Grading *grading, Handler changed)
{
    Arena *arena = arena_new();
    Review *self = ARENA_NEW(arena, Review, 1);
    *self = (Review){arena, studio, grading, .changed = changed};
    studio_push(studio, (Page){self, draw, close_review, .arena = arena});
}
