/* A page that plays a program for others to watch. Nothing on it can change a file. */
#include "tools/studio/teach/teach.h"

#include "runtime/view/app/app.h"
#include "tools/edit/language_tools.h"

enum { ACTIONS_A_SECOND = 3 };

typedef struct {
    Arena *arena;
    Studio *studio;
    const char *title;
    App app;
} Projector;

static void draw(void *self, Ui *ui, Rect area)
{
    Projector *projector = self;
    Scene scene = app_listen(&projector->app, ui);
    studio_bar(projector->studio, &area, projector->title, NULL, 0);
    Layout page = ui_column(ui, ui_inset(ui, area, GAP_NORMAL), GAP_NORMAL);
    draw_controls(&scene, &page);
    Layout panes = ui_panes(ui, page.rest, GAP_NORMAL);
    Layout side = ui_column(ui, layout_last(&panes, layout_share(&panes, 1.0 / 3)), GAP_NORMAL);
    draw_call_stack(&scene, &side);
    if (scene.shows_c && scene.viewport->c_pane.source)
        draw_c_pane(&scene, ui, side.rest);
    else
        draw_source_pane(&scene, ui, side.rest);
    Layout stage = ui_column(ui, panes.rest, GAP_TIGHT);
    draw_banner(&scene, &stage);
    draw_stage(&scene, ui, stage.rest);
    draw_overlay(&scene, ui);
}

static double tick(void *self, double seconds)
{
    return app_tick(&((Projector *)self)->app, seconds);
}

static void close_projector(void *self)
{
    Projector *projector = self;
    app_close(&projector->app);
}

static Setup *setup_of(const Show *show)
{
    Setup *setup = setup_new();
    Arena *arena = setup->arena;
    const char *name = arena_printf(arena, "program%s", show->language->ending);
    const Source *source = source_of_text(arena, name, arena_text(arena, show->program));
    Tree *tree =
        language_tools(show->language)->compile(&(Compilation){0}, source, (BoxOptions){.watched = true}, setup);
    if (tree)
        compile_to_walk(tree, setup, true, OPTIMISE_IF_LONG);
    setup->world = world_copy(arena, show->world);
    setup->goals = goals_copy(arena, show->goals);
    return setup;
}

void projector_open(Studio *studio, const Show *show)
{
    Arena *arena = arena_new();
    Projector *projector = ARENA_NEW(arena, Projector, 1);
    *projector = (Projector){arena, studio, .title = arena_text(arena, show->title)};
    /* It waits, so that the class can say first what will happen. */
    RunOptions options = default_run_options;
    options.paused = true;
    options.speed = ACTIONS_A_SECOND;
    options.max_steps = default_check_options.limits.max_steps;
    app_open(&projector->app, &options, (Handler){0});
    app_show(&projector->app, setup_of(show));
    studio_push(studio, (Page){projector, draw, close_projector, .tick = tick, .arena = arena});
}
