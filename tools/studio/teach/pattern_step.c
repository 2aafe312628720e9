/* One pattern's text, beside samples of its worlds. */
#include "runtime/base/min_max.h"
#include "runtime/os/system.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "tools/school/exercise/check_words.h"
#include "tools/school/pattern/draw_samples.h"
#include "tools/studio/teach/parts.h"
#include "tools/studio/teach/steps.h"
#include "tools/studio/text/text_file.h"
#include "tools/studio/text/text_pane.h"

#include <string.h>

enum { MORE_SAMPLES, INSERT_LINE };
enum { TEXT_WIDTH = 420, CRIB_ROW = 46 };

static const double PAUSE_IN_TYPING = 0.6;

static const struct {
    const char *line, *meaning;
} crib[] = {
    {"repeat: column 1, 1-20 times", N_("the first column from the left repeats")},
    {"repeat: rows 1-2, 0-5 times", N_("the two lowest rows repeat together")},
    {"a: . 1-5 X", N_("each square a is empty, marks or a wall")},
    {"b: . o", N_("each square b is empty or a light")},
    {"h: X under .", N_("each column of h is a wall of any height")},
    {"m: maze", N_("the squares m are a maze")},
    {"one: 1 anywhere", N_("exactly one square has a mark")},
    {"robot: anywhere any", N_("the robot starts anywhere, facing any way")},
    {"turn: any", N_("the whole world is turned any way")},
    {"ignore: a", N_("the squares a do not matter in the goal")},
};

typedef struct {
    Step step;
    TextFile *file;
    TextPane *pane;
    Scroll crib_scroll;
    const Pattern *pattern; /* it lives in the draft's reading; NULL after errors */
    Samples *samples;       /* likewise, and NULL until they are due */
    double due;
    long long reading;
    int page;
} PatternStep;

static bool samples_are_due(const PatternStep *self)
{
    return self->pattern && !self->samples && system_seconds() >= self->due;
}

/* Slow samples wait for a pause, so that they do not hold up each key. */
static void catch_up(PatternStep *self)
{
    const Draft *draft = self->step.draft;
    if (self->reading != draft->readings) {
        self->reading = draft->readings;
        self->pattern = NULL;
        self->samples = NULL;
        self->page = 0;
        ARRAY_EACH (const ExercisePattern, pattern, draft->sound.patterns)
            if (strcmp(pattern->name, self->step.name) == 0)
                self->pattern = pattern->pattern;
        self->due = self->pattern && samples_are_slow(self->pattern) ? system_seconds() + PAUSE_IN_TYPING : 0;
    }
    if (samples_are_due(self))
        self->samples = samples_new(draft->problems.arena, self->pattern,
                                    draft->checker ? checker_rules(draft->checker) : (TrialRules){0});
}

static void run(void *target, int command, int value)
{
    PatternStep *self = target;
    Document *document = self->file->document;
    if (command == MORE_SAMPLES) {
        self->page = (self->page + 1) % samples_page_count(self->samples);
        return;
    }
    document_begin(document, EDIT_ALONE);
    document_replace(document, (Range){0, 0}, arena_printf(self->step.arena, "%s\n", crib[value].line));
    document_leave_cursor(document, (int)strlen(crib[value].line));
    ui_focus(&self->step.studio->ui, self->pane);
}

static void draw_crib(PatternStep *self, Ui *ui, Rect area)
{
    teach_remark(ui, &area, _("In the grid, . is empty, X a wall and > the robot. Click a line to add it:"));
    Rect list = ui_scroll_begin(ui, area, &self->crib_scroll);
    Pen code = ui_bold(ui, TEXT_SMALL, DEEP_BLUE);
    code.mono = true;
    for (int i = 0; i < COUNT_OF(crib); i++) {
        if (strstr(crib[i].line, self->step.draft->exercise.language == KAREL_LANGUAGE_KAREL ? ". o" : "1-5 X"))
            continue;
        Rect row = cut_top(&list, scaled(ui, CRIB_ROW));
        cut_top(&list, scaled(ui, 4));
        ui_card_button(ui, row, &(Button){.text = crib[i].line, .handler = {run, self, INSERT_LINE, i}});
        row = rect_inset(row, scaled(ui, 4));
        cut_left(&row, scaled(ui, GAP));
        ui_label(ui, cut_top(&row, row.height / 2), code, ALIGN_LEFT, crib[i].line);
        ui_label(ui, row, ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_LEFT, _(crib[i].meaning));
    }
    ui_scroll_end(ui, &self->crib_scroll, list);
}

/* The solution may fail in a world that is not among the samples, which is then shown in their place. */
static void draw_verdict(PatternStep *self, Ui *ui, Rect area)
{
    const Draft *draft = self->step.draft;
    const Finding *finding = draft_finding(draft, self->step.name);
    Rect row = teach_row(ui, &area, BUTTON_HEIGHT);
    bool fails = finding && !finding->passed && finding->world;
    ui_button_right(ui, &row,
                    &(Button){"→", N_("More samples"), .handler = {run, self, MORE_SAMPLES, 0},
                              .disabled = fails || samples_page_count(self->samples) < 2});
    ui_label(ui, row, ui_bold(ui, TEXT_NORMAL, INK), ALIGN_LEFT,
             text_capitalised(ui->arena, samples_family_in_words(self->samples)));
    if (fails) {
        teach_note(ui, &area, NOTE_ERROR, _("Your solution fails in this world. Change the pattern or the solution."));
        const char *cause = arena_printf(ui->arena, _("Your solution: %s"),
                                         check_cause_in_words(ui->arena, finding->line, finding->message));
        draw_samples(ui, area, &(SamplePage){{{finding->world, .fault = cause}}, 1});
        return;
    }
    if (finding && draft->exercise.language == KAREL_LANGUAGE_KAREL)
        teach_note(ui, &area, NOTE_SUCCESS, /* Not "right": it sets the goals, so it would be right whatever it did. */
                   arena_printf(ui->arena,
                                _("Your solution runs to its end in every world tried (%s). What it leaves is the "
                                  "goal, so look at the samples."),
                                with_thousands(ui->arena, finding->tried)));
    else if (finding)
        teach_note(ui, &area, NOTE_SUCCESS, arena_printf(ui->arena, _("Your solution: %s"), finding->message));
    else
        teach_note(ui, &area, NOTE_INFO,
                   draft->check ? _("Your solution is being tried…")
                                : _("Once there is a solution, it is tried in these worlds."));
    draw_samples(ui, area, samples_page(self->samples, self->page));
}

static void draw(void *target, Ui *ui, Rect area)
{
    PatternStep *self = target;
    catch_up(self);
    Rect left = cut_left(&area, MIN(area.width / 2, scaled(ui, TEXT_WIDTH)));
    cut_left(&area, scaled(ui, 2 * GAP));
    Layout column = ui_column(ui, left, GAP_TIGHT);
    text_file_draw_notice(self->file, &column);
    left = column.rest;
    text_pane_draw(self->pane, ui, cut_top(&left, left.height * 45 / 100));
    cut_top(&left, scaled(ui, GAP));
    draw_crib(self, ui, left);
    const Diagnostic *error = draft_error_in(self->step.draft, self->step.name);
    if (self->samples)
        draw_verdict(self, ui, area);
    else if (self->pattern)
        teach_note(ui, &area, NOTE_INFO, _("The samples are being made…"));
    else if (error)
        teach_note(ui, &area, NOTE_WARNING,
                   sentence_at_line(ui->arena, span_line(error->span), diagnostic_summary(ui->arena, error)));
    text_file_draw_question(self->file, ui);
}

static bool look(void *self)
{
    return text_file_look(((PatternStep *)self)->file) || samples_are_due(self);
}

static void close_step(void *self)
{
    text_file_close(((PatternStep *)self)->file);
}

Page pattern_step(Step step, const char **problem)
{
    KeptFileOptions options = step_file_options(step);
    TextFile *file = text_file_open(&options, step.arena, problem);
    if (!file)
        return (Page){0};
    step.draft->open = file->kept;
    PatternStep *self = ARENA_NEW(step.arena, PatternStep, 1);
    *self = (PatternStep){step, file, .pane = text_pane_new(file->arena, TEXT_PLAIN, "text", file->document)};
    ui_focus(&step.studio->ui, self->pane);
    return (Page){self, draw, close_step, .look = look};
}
