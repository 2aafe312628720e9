/* One pattern's text and the controls for its sizes, beside samples of its worlds. */
#include "tools/studio/teach/samples_view.h"
#include "tools/studio/teach/steps.h"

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
    TextPane *pane;
    Scroll crib_scroll;
    SamplesView view;
} PatternStep;

static void insert_line(void *target, int command, int index)
{
    (void)command;
    PatternStep *self = target;
    const char *line = crib[index].line;
    text_pane_apply(self->pane, (Change){{0, 0}, arena_printf(self->step.arena, "%s\n", line), (int)strlen(line)});
    ui_focus(&self->step.studio->ui, self->pane);
}

enum { LOWER_LEAST, RAISE_LEAST, LOWER_MOST, RAISE_MOST };

/* One end of a range pushes the other along. */
static void change_range(void *target, int command, int index)
{
    PatternStep *self = target;
    edited_work(self->step.edited); /* so that the places are those of the text as it is now */
    samples_view_catch_up(&self->view);
    if (!self->view.pattern)
        return;
    PatternRanges ranges = pattern_ranges(self->step.arena, self->view.pattern);
    if (index >= ranges.count)
        return;
    PatternRange range = ranges.items[index];
    switch (command) {
    case LOWER_LEAST: range.least--; break;
    case RAISE_LEAST:
        range.least++;
        range.most = MAX(range.most, range.least);
        break;
    case LOWER_MOST: range.most--; break;
    default: range.most++;
    }
    const char *counts = arena_printf(self->step.arena, "%d-%d", MIN(range.least, range.most), range.most);
    int start = (int)(range.counts.start - range.counts.source->text);
    text_pane_apply(self->pane, (Change){{start, start + span_length(range.counts)}, counts, start});
}

static const char *range_label(Arena *arena, const PatternRange *range)
{
    const char *lines = arena_printf(arena, range->from < range->to ? "%d–%d" : "%d", range->from, range->to);
    switch (range->kind) {
    case RANGE_OF_WIDTH: return _("Width");
    case RANGE_OF_HEIGHT: return _("Height");
    case RANGE_OF_STEPS: return _("Steps of the stairs");
    case RANGE_OF_COLUMNS: return arena_printf(arena, _("Copies of column %s"), lines);
    case RANGE_OF_ROWS: return arena_printf(arena, _("Copies of row %s"), lines);
    default: return _("Size");
    }
}

static void draw_range(PatternStep *self, Layout *list, const PatternRange *range, int index)
{
    Ui *ui = list->ui;
    bool is_side = range->kind == RANGE_OF_WIDTH || range->kind == RANGE_OF_HEIGHT;
    int least = range->base + range->step * range->least;
    int most = range->base + range->step * range->most;
    bool at_bottom = range->least == 0 || (is_side && least <= range->step);
    bool at_top = most + range->step > MOST_WORLD_SIDE;
    Button buttons[] = {
        {"−", N_("Lower the least"), .handler = {change_range, self, LOWER_LEAST, index}, .disabled = at_bottom},
        {.text = arena_printf(ui->arena, _("from %d"), least), "least"},
        {"+", N_("Raise the least"), .handler = {change_range, self, RAISE_LEAST, index},
         .disabled = at_top && least == most},
        {"−", N_("Lower the most"), .handler = {change_range, self, LOWER_MOST, index}, .disabled = range->most == 1},
        {.text = arena_printf(ui->arena, _("to %d"), most), "most"},
        {"+", N_("Raise the most"), .handler = {change_range, self, RAISE_MOST, index}, .disabled = at_top},
    };
    const char *label = range_label(ui->arena, range);
    if (!is_side) /* Only those labels are short. */
        layout_heading(list, label);
    Layout row = ui_row(ui, layout_next(list, ui->size.control), GAP_TIGHT);
    for (Button *button = buttons + COUNT_OF(buttons) - 1; button >= buttons; button--) {
        button->icon_only = button->icon != NULL;
        ui_button(ui, layout_last(&row, button->icon ? ui->size.control : 2 * ui->size.control), button);
    }
    if (is_side)
        layout_label(&row, ui_bold(ui, TEXT_NORMAL, INK), label);
}

static void draw_controls_and_crib(PatternStep *self, Layout *column)
{
    const char *of_other_language = self->step.edited->exercise.language == KAREL_LANGUAGE_KAREL ? ". o" : "1-5 X";
    Layout list = ui_list_begin(column->ui, column->rest, GAP_TIGHT, &self->crib_scroll);
    samples_view_catch_up(&self->view);
    PatternRanges ranges = self->view.pattern ? pattern_ranges(list.ui->arena, self->view.pattern) : (PatternRanges){0};
    for (int i = 0; i < ranges.count; i++)
        draw_range(self, &list, &ranges.items[i], i);
    layout_space(&list, GAP_NORMAL);
    layout_remark(&list, _("In the grid, . is empty, X a wall, > the robot, and ? a square that does not matter in "
                           "the goal. Click a line to add it:"));
    for (int i = 0; i < COUNT_OF(crib); i++)
        if (!strstr(crib[i].line, of_other_language))
            layout_sample(&list, &(Button){.text = crib[i].line, .handler = {insert_line, self, 0, i}},
                          _(crib[i].meaning));
    ui_list_end(&list, &self->crib_scroll);
}

static void draw(void *target, Ui *ui, Rect area)
{
    PatternStep *self = target;
    Layout panes = ui_panes(ui, area, GAP_WIDE);
    int length = MIN(layout_share(&panes, 0.5), ui->size.pane + ui->size.side);
    Layout text = ui_column(ui, layout_next(&panes, length), GAP_NORMAL);
    text_file_draw_notice(self->step.file, &text);
    text_pane_draw(self->pane, ui, layout_next(&text, layout_share(&text, 0.35)));
    draw_controls_and_crib(self, &text);
    Layout samples = ui_column(ui, panes.rest, GAP_NORMAL);
    samples_view_draw(&self->view, &samples);
}

static bool look(void *self)
{
    return samples_view_catch_up(&((PatternStep *)self)->view);
}

Page pattern_step(Step step)
{
    PatternStep *self = ARENA_NEW(step.arena, PatternStep, 1);
    *self = (PatternStep){step, .pane = text_pane_new(step.file->arena, TEXT_PLAIN, "text", step.file->document),
                          .view = {step.edited, .name = step.name}};
    ui_focus(&step.studio->ui, self->pane);
    return (Page){self, draw, .look = look};
}
