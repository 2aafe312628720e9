/* One pattern's text, beside samples of its worlds; and patterns to start from. */
#include "runtime/view/draw/world.h"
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

static void draw_crib(PatternStep *self, Layout *column)
{
    layout_remark(column, _("In the grid, . is empty, X a wall and > the robot. Click a line to add it:"));
    const char *of_other_language = self->step.edited->exercise.language == KAREL_LANGUAGE_KAREL ? ". o" : "1-5 X";
    Layout list = ui_list_begin(column->ui, column->rest, GAP_TIGHT, &self->crib_scroll);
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
    int length = MIN(layout_share(&panes, 0.5), ui->size.pane + ui->size.side / 2);
    Layout text = ui_column(ui, layout_next(&panes, length), GAP_NORMAL);
    text_file_draw_notice(self->step.file, &text);
    text_pane_draw(self->pane, ui, layout_next(&text, layout_share(&text, 0.45)));
    draw_crib(self, &text);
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

/* The picture is one world of the family. The first starter is the exercise's own first world. */
static const struct {
    const char *label;
    Language language;
    const char *picture, *text;
} starters[] = {
    {N_("Like your first world"), KAREL_LANGUAGE_KAREL, NULL, NULL},
    {N_("Corridors"), KAREL_LANGUAGE_KAREL, ">.....", "repeat: column 1, 1-30 times\n>\n"},
    {N_("Corridors with marks"), KAREL_LANGUAGE_KAREL, ">2.13.", "a: . 1-4\nrepeat: column 1, 1-30 times\na\n"},
    {N_("Rooms"), KAREL_LANGUAGE_KAREL, ".....\n..^..\n.....",
     "repeat: column 1, 1-15 times\nrepeat: row 1, 1-15 times\nrobot: anywhere any\n.\n"},
    {N_("Stairs"), KAREL_LANGUAGE_KAREL, ".....\n...XX\n..XXX\n>XXXX",
     "repeat: row 1, column 2 rising, 0-30 times\n...\n>XX\n"},
    {N_("Hurdles"), KAREL_LANGUAGE_KAREL, ".......\n....X..\n>X..X.1",
     "h: X under .\nrepeat: columns 2-3, 0-8 times\nrepeat: column 3, 1-4 times\nrepeat: row 2, 0-8 times\n"
     "....\n.h..\n>X.1\n"},
    {N_("Mazes"), KAREL_LANGUAGE_KAREL, "...X1\n.X.X.\n.X...\n>XXX.",
     "m: maze\nrepeat: column 1, 1-20 times\nrepeat: row 1, 1-20 times\nrobot: anywhere any\none: 1 anywhere\nm\n"},
    {N_("Corridors with lights"), KAREL_LANGUAGE_ROBOTIN, ">o.oo.", "b: . o\nrepeat: column 2, 1-30 times\n>b\n"},
    {N_("Stairs"), KAREL_LANGUAGE_ROBOTIN, "....o\n...XX\n..XXX\n>XXXX",
     "repeat: row 1, column 2 rising, 0-30 times\n..o\n>XX\n"},
};

static const World *first_world(const Exercise *exercise)
{
    return exercise->tasks.count > 0 ? exercise->tasks.items->world : NULL;
}

const char *starter_text(Arena *arena, const Exercise *exercise, int number)
{
    return number > 0 ? starters[number].text : world_text(arena, first_world(exercise));
}

/* NULL if the starter does not suit the exercise. */
static const World *starter_picture(Arena *arena, const Exercise *exercise, int number)
{
    if (number == 0)
        return first_world(exercise);
    if (starters[number].language != exercise->language)
        return NULL;
    return world_read_any(source_of_text(arena, "", starters[number].picture), &(Diagnostics){.arena = arena});
}

void starters_draw(Ui *ui, Rect area, const Exercise *exercise, Handler choose)
{
    enum { COLUMNS = 4 };
    Layout page = ui_column(ui, rect_middle(area, ui->size.page), GAP_NORMAL);
    layout_heading(&page, _("Start a pattern from one of these, if you want one"));
    layout_remark(&page,
                  _("A pattern stands for thousands of worlds that pupils do not see. Grading tries each program in "
                    "them, and so finds the one that only counts squares where it should look for the wall."));
    int height = MIN(ui->size.picture, layout_share(&page, 0.5));
    for (int i = 0, shown = 0; i < COUNT_OF(starters); i++) {
        const World *world = starter_picture(ui->arena, exercise, i);
        if (!world)
            continue;
        choose.value = i;
        Rect cell = layout_cell(&page, shown++, COLUMNS, height);
        Layout card = ui_column(ui, ui_card_button(ui, cell, &(Button){.label = starters[i].label, .handler = choose}),
                                GAP_TIGHT);
        ui_label(ui, layout_last(&card, ui->size.line), ui_bold(ui, TEXT_NORMAL, INK), ALIGN_CENTRE,
                 _(starters[i].label));
        draw_world(ui, card.rest, &(WorldView){.world = world});
    }
}
