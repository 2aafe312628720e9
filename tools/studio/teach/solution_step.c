/* The solution's text, beside what it leaves in each world. */
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "runtime/view/draw/world.h"
#include "tools/studio/teach/parts.h"
#include "tools/studio/teach/projector.h"
#include "tools/studio/teach/steps.h"
#include "tools/studio/text/text_box.h"

enum { PALETTE_WIDTH = 200, LARGEST_SQUARE = 34, MOST_PICTURE_HEIGHT = 170 };

typedef struct {
    Step step;
    TextBox *box;
    Scroll scroll;
} SolutionStep;

static void watch(void *target, int command, int index)
{
    (void)command;
    SolutionStep *self = target;
    const Exercise *exercise = &self->step.draft->sound;
    const Task *task = &exercise->tasks.items[index];
    kept_file_flush(self->box->file);
    projector_open(self->step.studio,
                   &(Show){_("Solution"), text_pane_text(self->box->pane), exercise->language, .world = task->world});
}

static void draw_outcome(const Draft *draft, Ui *ui, Rect rect, const Finding *finding)
{
    if (!finding || !finding->left) {
        font_centred(&ui->canvas, ui_bold(ui, TEXT_HEADING, FAINT), rect_centre(rect), "?");
        return;
    }
    WorldView view = {finding->left, .outcome = finding->outcome};
    if (finding_gives_goal(finding) && draft->exercise.language == KAREL_LANGUAGE_KAREL) {
        World *goal = world_copy(ui->arena, finding->left);
        goal_make(goal, draft->exercise.settings.checks);
        view = (WorldView){goal, .is_goal = true};
    }
    draw_world(ui, rect, &view);
}

static void draw_task(SolutionStep *self, Ui *ui, Rect *list, int index)
{
    const Draft *draft = self->step.draft;
    const Task *task = &draft->sound.tasks.items[index];
    const Finding *finding = draft_finding(draft, task->name);
    int gap = scaled(ui, GAP);
    int width = (list->width - 5 * gap) / 2;
    int side = MIN(scaled(ui, LARGEST_SQUARE), MAX(1, width / task->world->width));
    int height = MIN(scaled(ui, MOST_PICTURE_HEIGHT), side * task->world->height + gap);
    const char *failure =
        finding && !finding_gives_goal(finding) ? sentence_at_line(ui->arena, finding->line, finding->message) : NULL;
    int note = failure ? ui_note_height(ui, list->width - 2 * gap, failure) : 0;
    Rect card = cut_top(list, height + note + scaled(ui, 32) + 3 * gap);
    cut_top(list, gap);
    ui_card(ui, card);
    card = rect_inset(card, gap);
    Rect row = cut_top(&card, scaled(ui, 32));
    cut_top(&card, gap);
    ui_button_right(ui, &row, &(Button){"▶", N_("Watch"), .handler = {watch, self, 0, index}, .disabled = !finding});
    ui_label(ui, row, ui_bold(ui, TEXT_NORMAL, INK), ALIGN_LEFT, exercise_file_stem(ui->arena, task->name));
    if (failure)
        ui_note(ui, cut_bottom(&card, note), NOTE_ERROR, failure);
    draw_world(ui, cut_left(&card, width), &(WorldView){.world = task->world});
    draw_outcome(draft, ui, cut_right(&card, width), finding);
    font_centred(&ui->canvas, ui_bold(ui, TEXT_HEADING, SOFT_INK), rect_centre(card), "→");
}

static const char *explanation(const SolutionStep *self)
{
    if (is_c_file(self->step.name))
        return _("A solution in C is not run here, so no goals are made from it.");
    if (self->step.draft->exercise.language == KAREL_LANGUAGE_ROBOTIN)
        return _("The goal is to switch every light on. A solution shows that it can be done. Pupils never see it.");
    return _("Write a right answer. What it leaves in each world becomes the goal. Pupils never see it.");
}

static void draw(void *target, Ui *ui, Rect area)
{
    SolutionStep *self = target;
    const Exercise *exercise = &self->step.draft->sound;
    int gap = scaled(ui, GAP);
    if (!is_c_file(self->step.name)) {
        text_box_draw_palette(self->box, ui, cut_left(&area, scaled(ui, PALETTE_WIDTH)));
        cut_left(&area, gap);
    }
    text_box_draw(self->box, ui, cut_left(&area, area.width * 45 / 100));
    cut_left(&area, gap);
    teach_remark(ui, &area, explanation(self));
    Rect list = ui_scroll_begin(ui, area, &self->scroll);
    for (int i = 0; i < exercise->tasks.count; i++)
        draw_task(self, ui, &list, i);
    ui_scroll_end(ui, &self->scroll, list);
    text_box_draw_over(self->box, ui);
}

static bool look(void *self)
{
    return text_box_look(((SolutionStep *)self)->box);
}

static void close_step(void *self)
{
    text_box_close(((SolutionStep *)self)->box);
}

Page solution_step(Step step, const char **problem)
{
    KeptFileOptions options = step_file_options(step);
    TextBox *box =
        text_box_open(&options, exercise_front(&step.draft->exercise, (FrontOptions){0}), step.arena, problem);
    if (!box)
        return (Page){0};
    SolutionStep *self = ARENA_NEW(step.arena, SolutionStep, 1);
    *self = (SolutionStep){.step = step, .box = box};
    step.draft->open = box->file;
    ui_focus(&step.studio->ui, box->pane);
    return (Page){self, draw, close_step, .look = look};
}
