#include "runtime/view/app/viewer.h"

#include "runtime/os/desktop.h"
#include "runtime/run/report.h"
#include "runtime/text/messages.h"
#include "runtime/view/window.h"
#include "runtime/world/world_file.h"

static WatchedFile watched(const char *path, unsigned long long stamp)
{
    return (WatchedFile){path, stamp, stamp};
}

static void show(Viewer *viewer, Setup *setup)
{
    App *app = &viewer->app;
    WorldFile *world = &viewer->world;
    app_show(app, setup);
    world->changed_outside &= editor_has_changes(app->editor);
    if (world->file.loaded != setup->world_stamp && editor_has_changes(app->editor)) {
        world->changed_outside = true;
        app_notify(app, NOTE_WARNING, "%s", _("The world's file has changed, but you see your unsaved edits."));
    }
    world->file = watched(viewer->options.world, setup->world_stamp);
    viewer->others.count = 0;
    ARRAY_PUSH(viewer->arena, viewer->others, watched(world->program, setup->program_stamp));
    for (int i = 0; i < viewer->options.goals.count; i++)
        ARRAY_PUSH(viewer->arena, viewer->others, watched(viewer->options.goals.items[i], setup->goal_stamps[i]));
}

static bool can_reload(const Viewer *viewer)
{
    return !viewer->loader || viewer->loader->path;
}

static void reload(Viewer *viewer)
{
    if (!app_stop(&viewer->app))
        return;
    Setup *setup = setup_load(viewer->loader, &viewer->options, true);
    diagnostics_print(&setup->diagnostics, stderr);
    show(viewer, setup);
}

static bool look(void *self)
{
    Viewer *viewer = self;
    if (!can_reload(viewer))
        return false;
    /* With every edit undone, the App shows what the file holds. */
    viewer->world.changed_outside &= viewer->app.editor_is_behind;
    bool saved = watched_file_was_saved(&viewer->world.file);
    ARRAY_EACH (WatchedFile, file, viewer->others)
        saved |= watched_file_was_saved(file);
    if (saved)
        reload(viewer);
    return saved;
}

static bool save(Viewer *viewer)
{
    App *app = &viewer->app;
    unsigned long long stamp = file_stamp(viewer->world.file.path);
    if (stamp != 0 && stamp != viewer->world.file.loaded && can_reload(viewer))
        reload(viewer);
    /* The file may have keys that the editor has not seen, and a goal that did not fit the old world may fit this. */
    bool reloads = (app->editor_is_behind || app->setup->diagnostics.errors) && can_reload(viewer);
    if (!app_save_world(app, &viewer->world))
        return false;
    viewer->options.world = viewer->world.file.path;
    if (reloads) {
        reload(viewer);
        app_notify(app, NOTE_INFO, _("Saved as %s"), viewer->options.world);
    }
    return true;
}

void viewer_do(Viewer *viewer, int command, int value)
{
    App *app = &viewer->app;
    viewer->asks_to_save = false;
    switch (command) {
    case DO_RUN_ENTRY:
        viewer->loader->entry = arena_printf(viewer->arena, "%s", app->setup->entries.items[value]);
        reload(viewer);
        break;
    case DO_SAVE: save(viewer); break;
    case DO_EDIT_PROGRAM:
    case VIEWER_CLOSE:
        viewer->hands_over = command == DO_EDIT_PROGRAM;
        viewer->asks_to_save = editor_has_changes(app->editor);
        viewer->ui.done = !viewer->asks_to_save;
        break;
    case VIEWER_SAVE_AND_CLOSE: viewer->ui.done = save(viewer); break;
    case VIEWER_DISCARD_AND_CLOSE:
        editor_note_saved(app->editor);
        viewer->ui.done = true;
        break;
    default: break;
    }
}

static void obey(void *viewer, int command, int value)
{
    viewer_do(viewer, command, value);
}

static Handler handler_of(Viewer *viewer, int command)
{
    return (Handler){obey, viewer, command, 0};
}

static bool on_close(void *viewer, const Event *event)
{
    if (event->kind == EVENT_CLOSE)
        viewer_do(viewer, VIEWER_CLOSE, 0);
    return event->kind == EVENT_CLOSE;
}

static void draw(void *self, Ui *ui)
{
    Viewer *viewer = self;
    App *app = &viewer->app;
    const Source *program = app->setup->program.source;
    const char *name = program ? program->name : viewer->options.world ? viewer->options.world : _("New world");
    ui->title = arena_printf(ui->arena, "%s: %s - karelc", file_base_name(name), app_state_in_words(app, ui->arena));
    ui_listen(ui, on_close, viewer);
    ui_shortcut(ui, SDLK_ESCAPE, false, handler_of(viewer, VIEWER_CLOSE));
    Scene scene = app_listen(app, ui);
    draw_scene(&scene, ui);
    Button answers[] = {
        {.label = N_("Save (S)"), .handler = handler_of(viewer, VIEWER_SAVE_AND_CLOSE), BUTTON_PRIMARY, .key = SDLK_s},
        {.label = N_("Discard (D)"), .handler = handler_of(viewer, VIEWER_DISCARD_AND_CLOSE), .key = SDLK_d},
        {.label = N_("Keep editing (Esc)"), .handler = handler_of(viewer, VIEWER_KEEP_EDITING)},
    };
    if (viewer->asks_to_save)
        ui_question(ui, _("The world has changes that are not saved."), NULL, answers, COUNT_OF(answers),
                    answers[2].handler);
}

static double tick(void *self, double seconds)
{
    Viewer *viewer = self;
    double rest = app_tick(&viewer->app, seconds);
    const Player *player = viewer->app.player;
    if (viewer->options.close && player && player_at_end(player) && player->motion.phase >= 1) {
        viewer->options.close = false;
        viewer_do(viewer, VIEWER_CLOSE, 0);
    }
    return rest;
}

void viewer_open(Viewer *viewer, Setup *setup, Loader *loader, const RunOptions *options)
{
    *viewer = (Viewer){.ui.screen = {viewer, draw, tick, look}, .arena = arena_new(), loader, *options};
    viewer->world =
        (WorldFile){.program = loader ? loader->path : NULL, .encoding = options->encoding, .arena = viewer->arena};
    app_open(&viewer->app, options, handler_of(viewer, DO_NOTHING));
    viewer->app.offers = (Offers){.running = loader != NULL,
                                  .world_editing = true,
                                  .world_saving = true,
                                  .program_editing = loader && loader->edit && loader->path,
                                  .memory = setup->program.language == KAREL_LANGUAGE_ROBOTIN};
    static const KeyHelp closing = {"Esc", N_("close the window")};
    viewer->app.offers.more_help = &closing;
    viewer->app.offers.more_help_count = 1;
    show(viewer, setup);
}

static int report(const Viewer *viewer)
{
    const App *app = &viewer->app;
    const Setup *setup = app->setup;
    if (editor_has_changes(app->editor)) {
        fprintf(stderr, "karelc: %s\n", _("the edited world was not saved, so here it is:"));
        world_write(editor_world(app->editor), stderr);
    }
    if (!app->player)
        return setup->diagnostics.errors ? STATUS_ERROR : viewer->loader ? STATUS_INTERRUPTED : STATUS_SUCCESS;
    const Moment *now = &app->player->now;
    Result result = app->player->result.world
                        ? app->player->result
                        : result_of(viewer->arena, &setup->program, &now->progress, now->world, goals_of(setup));
    return report_result(&result, &setup->diagnostics, false, stdout);
}

int viewer_close(Viewer *viewer)
{
    bool hands_over = viewer->hands_over && viewer->ui.done;
    int status = hands_over ? STATUS_SUCCESS : report(viewer);
    app_close(&viewer->app);
    ui_free(&viewer->ui);
    if (hands_over)
        status = viewer->loader->edit(viewer->loader, &viewer->options);
    arena_free(viewer->arena);
    return status;
}

int viewer_run(Setup *setup, Loader *loader, const RunOptions *options)
{
    const char *failure = window_open();
    if (failure) {
        report_error(&setup->diagnostics, (Span){0}, _("cannot open the window: %s"), failure);
        int status = report_errors(&setup->diagnostics, false);
        setup_free(setup);
        return status;
    }
    Viewer viewer;
    viewer_open(&viewer, setup, loader, options);
    window_show(&viewer.ui);
    int status = viewer_close(&viewer);
    desktop_forget_messages();
    return status;
}
