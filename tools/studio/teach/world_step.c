/* One world on show, in the world editor. It saves itself. */
#include "tools/studio/own_world.h"
#include "tools/studio/teach/steps.h"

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
        KnownProgram known = known_program((Program){.language = self->step.draft->exercise.language});
        app_show(&self->app, kept_world_load(self->world, &known.loader, default_run_options, false));
    } else if (command == DO_SAVE) {
        kept_world_save(self->world);
    }
}

static void draw(void *target, Ui *ui, Rect area)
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

static bool look(void *self)
{
    return kept_world_look(((WorldStep *)self)->world, SECONDS_BETWEEN_VISITS);
}

static void close_step(void *target)
{
    WorldStep *self = target;
    kept_world_close(self->world);
    app_close(&self->app);
}

Page world_step(Step step, const char **problem)
{
    (void)problem;
    WorldStep *self = ARENA_NEW(step.arena, WorldStep, 1);
    Handler reload = {run, self, RELOAD, 0};
    self->step = step;
    app_open(&self->app, &default_run_options, (Handler){.run = run, .target = self});
    self->app.offers = (Offers){.world_editing = true, .one_language = true};
    self->world = kept_world_open(&self->app, step_file_options(step), NULL, reload);
    handler_run(reload);
    kept_file_recover(self->world->kept);
    step.draft->open = self->world->kept;
    return (Page){self, draw, close_step, tick, .look = look};
}
