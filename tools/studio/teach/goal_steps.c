/* The two steps from which the goals come: a world on show, in the world editor, and the solution. */
#include "tools/studio/own_world.h"
#include "tools/studio/teach/steps.h"
#include "tools/studio/text/text_box.h"

enum { RELOAD = -1 };

typedef struct {
    Step step;
    App app;
    KeptWorld *world;
} WorldStep;

static void run(void *target, int command, int value)
{
    (void)value;
    WorldStep *self = target;
    if (command == RELOAD) {
        KnownProgram known = known_program((Program){.language = self->step.edited->exercise.language});
        app_show(&self->app, kept_world_load(self->world, &known.loader, default_run_options, false));
    } else if (command == DO_SAVE) {
        kept_world_save(self->world);
    }
}

static void draw_editor(void *target, Ui *ui, Rect area)
{
    WorldStep *self = target;
    Scene scene = app_listen(&self->app, ui);
    Layout page = ui_column(ui, area, GAP_NORMAL);
    if (scene.editor)
        draw_controls(&scene, &page);
    kept_file_draw_notice(self->world->kept, &page);
    draw_banner(&scene, &page);
    draw_stage(&scene, ui, page.rest);
    draw_overlay(&scene, ui);
    kept_world_draw_question(self->world, ui);
}

static double tick(void *self, double seconds)
{
    return app_tick(&((WorldStep *)self)->app, seconds);
}

static bool look_world(void *self)
{
    return kept_world_look(((WorldStep *)self)->world, SECONDS_BETWEEN_VISITS);
}

static void close_world(void *target)
{
    WorldStep *self = target;
    kept_world_close(self->world);
    app_close(&self->app);
}

Page world_step(Step step)
{
    WorldStep *self = ARENA_NEW(step.arena, WorldStep, 1);
    Handler reload = {run, self, RELOAD, 0};
    self->step = step;
    app_open(&self->app, &default_run_options, (Handler){.run = run, .target = self});
    self->app.offers = (Offers){.world_editing = true, .one_language = true};
    self->world = kept_world_open(&self->app, step.options, NULL, reload);
    handler_run(reload);
    kept_file_recover(self->world->kept);
    step.edited->open = self->world->kept;
    return (Page){self, draw_editor, close_world, tick, .look = look_world};
}

/* The solution's text, beside what it leaves in each world. */

typedef struct {
    Step step;
    TextBox *box;
    Scroll scroll;
} SolutionStep;

static void watch(void *target, int command, int index)
{
    (void)command;
    SolutionStep *self = target;
    const Exercise *exercise = &self->step.edited->usable;
    const Task *task = &exercise->tasks.items[index];
    kept_file_flush(self->box->file);
    projector_open(self->step.studio, &(Show){_("Solution"), text_pane_text(self->box->pane),
                                              language_of_file(self->step.name), .world = task->world});
}

static void draw_outcome(const EditedExercise *edited, Ui *ui, Rect rect, const Finding *finding)
{
    if (!finding || !finding->left) {
        font_centred(&ui->canvas, ui_bold(ui, TEXT_HEADING, FAINT), rect_centre(rect), "?");
        return;
    }
    WorldView view = {finding->left, .outcome = finding->outcome};
    if (finding_gives_goal(finding) && edited->exercise.language == KAREL_LANGUAGE_KAREL) {
        World *goal = world_copy(ui->arena, finding->left);
        goal_make(goal, edited->exercise.settings.checks);
        view = (WorldView){goal, .is_goal = true};
    }
    draw_world(ui, rect, &view);
}

static void draw_task(SolutionStep *self, Layout *list, int index)
{
    Ui *ui = list->ui;
    const EditedExercise *edited = self->step.edited;
    const Task *task = &edited->usable.tasks.items[index];
    const Finding *finding = edited_finding(edited, task->name);
    const char *failure = NULL;
    if (finding && !finding_gives_goal(finding))
        failure = sentence_at_line(ui->arena, finding->line, finding->message);

    int gap = ui->size.gap;
    int inner_width = list->rest.width - 2 * gap;
    int width = (inner_width - ui->size.control) / 2;
    int square = MIN(ui->size.control, MAX(1, width / task->world->width));
    int height = MIN(ui->size.picture, square * task->world->height + gap);
    int note = failure ? ui_note_height(ui, inner_width, failure) + gap : 0;
    Layout card = ui_column(ui, ui_card(ui, layout_next(list, ui->size.control + height + note + 3 * gap)), GAP_NORMAL);
    Layout title = ui_row(ui, layout_next(&card, ui->size.control), GAP_NORMAL);
    layout_last_button(&title, &(Button){"▶", N_("Watch"), .handler = {watch, self, 0, index}, .disabled = !finding});
    layout_label(&title, ui_bold(ui, TEXT_NORMAL, INK), exercise_file_stem(ui->arena, task->name));
    if (failure)
        layout_last_note(&card, NOTE_ERROR, failure);
    Layout worlds = ui_row(ui, card.rest, GAP_NONE);
    draw_world(ui, layout_next(&worlds, width), &(WorldView){.world = task->world});
    draw_outcome(edited, ui, layout_last(&worlds, width), finding);
    font_centred(&ui->canvas, ui_bold(ui, TEXT_HEADING, SOFT_INK), rect_centre(worlds.rest), "→");
}

static const char *explanation(const SolutionStep *self)
{
    if (self->step.edited->exercise.language == KAREL_LANGUAGE_ROBOTIN)
        return _("The goal is to switch every light on. A solution shows that it can be done. Pupils never see it.");
    return _("Write a right answer. What it leaves in each world becomes the goal. Pupils never see it.");
}

static void draw_solution(void *target, Ui *ui, Rect area)
{
    SolutionStep *self = target;
    const Exercise *exercise = &self->step.edited->usable;
    Layout panes = ui_panes(ui, area, GAP_NORMAL);
    if (self->box->pane->typing.language->has_tree)
        text_box_draw_palette(self->box, ui, layout_next(&panes, ui->size.side));
    text_box_draw(self->box, ui, layout_next(&panes, layout_share(&panes, 0.45)));
    Layout column = ui_column(ui, panes.rest, GAP_NORMAL);
    layout_remark(&column, explanation(self));
    Layout list = ui_list_begin(ui, column.rest, GAP_NORMAL, &self->scroll);
    for (int i = 0; i < exercise->tasks.count; i++)
        draw_task(self, &list, i);
    ui_list_end(&list, &self->scroll);
    text_box_draw_popups(self->box, ui);
}

static bool look_solution(void *self)
{
    return text_pane_drag_on(((SolutionStep *)self)->box->pane);
}

Page solution_step(Step step)
{
    TextBox *box = text_box_new(step.file, exercise_front(&step.edited->exercise, (FrontOptions){0}));
    SolutionStep *self = ARENA_NEW(step.arena, SolutionStep, 1);
    *self = (SolutionStep){.step = step, .box = box};
    ui_focus(&step.studio->ui, box->pane);
    return (Page){self, draw_solution, .look = look_solution};
}
