/* The steps that have an editor: a world and the solution, from which the goals come, and the starting program. */
#include "tools/studio/own_world.h"
#include "tools/studio/teach/samples_view.h"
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

typedef struct GoalPicture GoalPicture;

typedef struct {
    Step step;
    TextBox *box;
    Scroll scroll;
    ARRAY(GoalPicture *) pictures;
} ProgramStep;

struct GoalPicture {
    ProgramStep *step;
    const char *name; /* of its world */
};

static void watch(void *target, int command, int value)
{
    (void)command, (void)value;
    const GoalPicture *picture = target;
    ProgramStep *self = picture->step;
    kept_file_flush(self->box->file);
    const Task *task = edited_task(self->step.edited, picture->name);
    if (task)
        projector_open(self->step.studio, &(Show){_("Solution"), text_pane_text(self->box->pane),
                                                  language_of_file(self->step.name), .world = task->world});
}

static bool click_goal(void *target, const Event *event)
{
    const GoalPicture *picture = target;
    Step *step = &picture->step->step;
    const Task *task = edited_task(step->edited, picture->name);
    if (event->kind != EVENT_PRESS || !task)
        return false;
    Rect rect = event->rect;
    Point square = {1 + (int)((event->at.x - rect.x) * task->world->width / rect.width),
                    task->world->height - (int)((event->at.y - rect.y) * task->world->height / rect.height)};
    const char *failure = _("This goal was not made here, so write the ? into its file.");
    if (task_follows_solution(step->arena, task) && !project_city_start(task->source))
        failure = edited_toggle_ignored(step->edited, task, square);
    if (failure)
        studio_say(step->studio, _("The goals are not saved"), failure);
    return true;
}

static bool goals_have_marks(const Exercise *exercise)
{
    return exercise->language == KAREL_LANGUAGE_KAREL && exercise->settings.checks.marks;
}

static void draw_outcome(GoalPicture *picture, Ui *ui, Rect rect, const Task *task, const Finding *finding)
{
    const Exercise *exercise = &picture->step->step.edited->exercise;
    if (!finding || !finding->left) {
        draw_world_and_goal(ui, rect, task->world, NULL);
        return;
    }
    WorldView view = {finding->left, .outcome = finding->outcome};
    if (finding_gives_goal(finding) && exercise->language == KAREL_LANGUAGE_KAREL)
        view = (WorldView){task_goal_of(ui->arena, task, finding, exercise->settings.checks), .is_goal = true};
    Rect squares = draw_world_and_goal(ui, rect, task->world, &view);
    if (view.is_goal && goals_have_marks(exercise))
        ui_area(ui, squares, (Area){picture->name, click_goal, picture, .pointer = POINTER_HAND});
}

static void draw_task(GoalPicture *picture, Layout *list, const Task *task)
{
    Ui *ui = list->ui;
    const EditedExercise *edited = picture->step->step.edited;
    const Finding *finding = edited_finding(edited, task->name);
    const char *failure = NULL;
    if (finding && !finding_gives_goal(finding))
        failure = sentence_at_line(ui->arena, finding->line, finding->message);

    int gap = ui->size.gap;
    int inner_width = list->rest.width - 2 * gap;
    int width = (inner_width - ui->size.line) / 2;
    int square = MIN(ui->size.control, MAX(1, width / task->world->width));
    int height = MIN(ui->size.picture, square * task->world->height + gap);
    int note = failure ? ui_note_height(ui, inner_width, failure) + gap : 0;
    Layout card = ui_column(ui, ui_card(ui, layout_next(list, ui->size.control + height + note + 3 * gap)), GAP_NORMAL);
    Layout title = ui_row(ui, layout_next(&card, ui->size.control), GAP_NORMAL);
    layout_last_button(&title, &(Button){"▶", N_("Watch"), .handler = {watch, picture, 0, 0}, .disabled = !finding});
    layout_label(&title, ui_bold(ui, TEXT_NORMAL, INK), edited_label(edited, ui->arena, task->name));
    if (failure)
        layout_last_note(&card, NOTE_ERROR, failure);
    draw_outcome(picture, ui, card.rest, task, finding);
}

/* It is the same from pass to pass, since it tells one world's zones from another's. */
static GoalPicture *picture_of(ProgramStep *self, const Task *task)
{
    ARRAY_EACH (GoalPicture *, picture, self->pictures)
        if (strcmp((*picture)->name, task->name) == 0)
            return *picture;
    GoalPicture *picture = ARENA_NEW(self->step.arena, GoalPicture, 1);
    *picture = (GoalPicture){self, arena_text(self->step.arena, task->name)};
    ARRAY_PUSH(self->step.arena, self->pictures, picture);
    return picture;
}

/* Returns the column beside it. */
static Layout draw_program(ProgramStep *self, Ui *ui, Rect area)
{
    Layout panes = ui_panes(ui, area, GAP_NORMAL);
    Layout program = ui_row(ui, layout_next(&panes, layout_share(&panes, 0.55)), GAP_NORMAL);
    if (self->box->pane->typing.language->has_tree)
        text_box_draw_palette(self->box, ui,
                              layout_next(&program, text_box_palette_width(self->box, ui, program.rest.height)));
    text_box_draw(self->box, ui, program.rest);
    return ui_column(ui, panes.rest, GAP_NORMAL);
}

static const char *explanation(const Exercise *exercise)
{
    if (exercise->language == KAREL_LANGUAGE_ROBOTIN)
        return _("The goal is to switch every light on. A solution shows that it can be done. Pupils never see it.");
    return _("Write a right answer. What it leaves in each world becomes the goal. Pupils never see it.");
}

static void draw_solution(void *target, Ui *ui, Rect area)
{
    ProgramStep *self = target;
    const EditedExercise *edited = self->step.edited;
    Layout column = draw_program(self, ui, area);
    Layout list = ui_list_begin(ui, column.rest, GAP_NORMAL, &self->scroll);
    layout_remark(&list, explanation(&edited->usable));
    if (goals_have_marks(&edited->usable))
        layout_remark(&list, _("Click a square of a goal if its marks do not matter, and it becomes a ?."));
    if (edited_note_last_square(edited))
        layout_note(&list, NOTE_INFO, edited_note_last_square(edited));
    ARRAY_EACH (const Task, task, edited->usable.tasks)
        draw_task(picture_of(self, task), &list, task);
    ARRAY_EACH (const Task, task, edited->hidden.tasks)
        draw_task(picture_of(self, task), &list, task);
    ui_list_end(&list, &self->scroll);
    text_box_draw_popups(self->box, ui);
}

static void draw_start(void *target, Ui *ui, Rect area)
{
    ProgramStep *self = target;
    Layout column = draw_program(self, ui, area);
    layout_heading(&column, _("What do pupils find in their editor?"));
    layout_text(&column, ui_pen(ui, TEXT_NORMAL, INK),
                _("Leave this empty, or give them procedures to use, a program to finish, or one with a mistake to "
                  "find. It goes into the hand-out."));
    text_box_draw_popups(self->box, ui);
}

static bool look_program(void *self)
{
    return text_pane_drag_on(((ProgramStep *)self)->box->pane);
}

static Page open_program(Step step, FrontOptions front, void (*draw)(void *, Ui *, Rect))
{
    TextBox *box = text_box_new(step.file, exercise_front(&step.edited->exercise, front));
    ProgramStep *self = ARENA_NEW(step.arena, ProgramStep, 1);
    *self = (ProgramStep){.step = step, .box = box};
    ui_focus(&step.studio->ui, box->pane);
    return (Page){self, draw, .look = look_program};
}

Page solution_step(Step step)
{
    return open_program(step, (FrontOptions){0}, draw_solution);
}

Page start_step(Step step)
{
    return open_program(step, (FrontOptions){.entry_optional = true}, draw_start);
}
