/* One world on show, in the world editor. It is saved after each stroke. */
#include "runtime/text/decode.h"
#include "runtime/text/messages.h"
#include "runtime/view/app/world_saving.h"
#include "runtime/world/world_file.h"
#include "tools/studio/teach/steps.h"

enum { KEEP_EDITING = DO_EDIT_PROGRAM + 100, DISCARD };

typedef struct {
    Step step;
    App app;
    WorldFile file;
    bool asks; /* whether to give up edits that cannot be saved */
} WorldStep;

static void load(WorldStep *self)
{
    const char *path = self->file.file.path;
    Setup *setup = setup_new();
    self->file.file.loaded = self->file.file.last_seen = file_stamp(path);
    self->file.changed_outside = editor_has_changes(self->app.editor);
    setup->world_source = source_load(path, NULL, &setup->diagnostics);
    if (setup->world_source)
        setup->world = world_read(setup->world_source, self->step.draft->exercise.language, &setup->diagnostics);
    app_show(&self->app, setup);
}

/* After a failure there is a button, so that the message stays until the user has dealt with it. */
static bool save(WorldStep *self)
{
    App *app = &self->app;
    if (!editor_has_changes(app->editor))
        return true;
    app->offers.world_saving = !app_save_world(app, &self->file);
    if (!app->offers.world_saving)
        app_do(app, DO_NOTHING, 0);
    return !app->offers.world_saving;
}

static void run(void *target, int command, int value)
{
    (void)value;
    WorldStep *self = target;
    self->asks = false;
    if (command == DO_SAVE) {
        save(self);
    } else if (command == DISCARD) {
        app_drop_edits(&self->app);
        self->app.offers.world_saving = false;
        load(self);
    }
}

static void draw(void *target, Ui *ui, Rect area)
{
    WorldStep *self = target;
    Scene scene = app_listen(&self->app, ui);
    Layout page = ui_column(ui, area, GAP_NORMAL);
    if (scene.editor)
        draw_controls(&scene, &page);
    draw_banner(&scene, &page);
    draw_stage(&scene, ui, page.rest);
    draw_overlay(&scene, ui);
    Button answers[] = {{.label = N_("Discard the changes"), .handler = {run, self, DISCARD, 0}},
                        {.label = N_("Keep editing (Esc)"), .handler = {run, self, KEEP_EDITING, 0}, BUTTON_PRIMARY}};
    if (self->asks)
        ui_question(ui, _("The world has changes that are not saved."), scene.notice.text, answers, COUNT_OF(answers),
                    answers[1].handler);
}

static double tick(void *self, double seconds)
{
    return app_tick(&((WorldStep *)self)->app, seconds);
}

static bool look(void *target)
{
    WorldStep *self = target;
    if (watched_file_was_saved(&self->file.file)) {
        load(self);
        return true;
    }
    bool waits = self->step.studio->ui.held.target || self->app.offers.world_saving;
    if (waits || !editor_has_changes(self->app.editor))
        return false;
    save(self);
    return true;
}

static bool may_close(void *target)
{
    WorldStep *self = target;
    self->asks = editor_has_changes(self->app.editor) && (self->app.offers.world_saving || !save(self));
    return !self->asks;
}

static void close_step(void *target)
{
    WorldStep *self = target;
    if (!self->app.offers.world_saving)
        save(self);
    app_close(&self->app);
}

Page world_step(Step step, const char **problem)
{
    (void)problem;
    WorldStep *self = ARENA_NEW(step.arena, WorldStep, 1);
    self->step = step;
    self->file = (WorldFile){{.path = folder_path(step.arena, step.draft->folder, step.name)}, .arena = step.arena};
    app_open(&self->app, &default_run_options, (Handler){.run = run, .target = self});
    self->app.offers = (Offers){.world_editing = true, .one_language = true};
    load(self);
    return (Page){self, draw, close_step, tick, look, .may_close = may_close};
}
