#include "runtime/view/app/viewer.h"

#include "runtime/run/report.h"
#include "runtime/view/window.h"

/* With no edits to copy, the world's file is followed as quickly as the program's. */
static const double SECONDS_BETWEEN_LOOKS = 0.08;

static const char *(*find_recovery_folder)(Arena *arena);

void viewer_keep_copies_in(const char *(*find_folder)(Arena *arena))
{
    find_recovery_folder = find_folder;
}

/* An editor may save in several moves, so a file must look the same twice running. */
static bool was_saved(WatchedFile *file)
{
    unsigned long long now = file_stamp(file->path);
    bool settled = now != 0 && now == file->last_seen;
    file->last_seen = now;
    return settled && now != file->loaded;
}

static void watch(Viewer *viewer, const char *path, unsigned long long stamp)
{
    ARRAY_PUSH(viewer->arena, viewer->others, (WatchedFile){path, stamp, stamp});
}

static void show(Viewer *viewer, Setup *setup)
{
    app_show(&viewer->app, setup);
    viewer->others.count = 0;
    watch(viewer, viewer->world->program, setup->program_stamp);
    for (int i = 0; i < viewer->options.goals.count; i++)
        watch(viewer, viewer->options.goals.items[i], setup->goal_stamps[i]);
}

static bool can_reload(const Viewer *viewer)
{
    return !viewer->loader || viewer->loader->path;
}

static void reload(Viewer *viewer)
{
    if (!can_reload(viewer) || !app_stop(&viewer->app))
        return;
    Setup *setup = kept_world_load(viewer->world, viewer->loader, viewer->options, true);
    diagnostics_print(&setup->diagnostics, stderr);
    show(viewer, setup);
}

static bool look(void *self)
{
    Viewer *viewer = self;
    double interval = editor_has_changes(viewer->app.editor) ? SECONDS_BETWEEN_VISITS : SECONDS_BETWEEN_LOOKS;
    /* With no reloading, the world on show stays the base until the editor can follow the file. */
    if (!can_reload(viewer))
        return viewer->app.editor && kept_world_look(viewer->world, interval);
    bool saved = false;
    ARRAY_EACH (WatchedFile, file, viewer->others)
        saved |= was_saved(file);
    if (saved)
        reload(viewer);
    return kept_world_look(viewer->world, interval) || saved;
}

static Handler handler_of(Viewer *viewer, int command)
{
    return (Handler){viewer_do, viewer, command, 0};
}

void viewer_do(void *target, int command, int value)
{
    Viewer *viewer = target;
    switch (command) {
    case DO_RUN_ENTRY:
        viewer->loader->entry = arena_text(viewer->arena, viewer->app.setup->entries.items[value]);
        reload(viewer);
        break;
    case DO_SAVE: kept_world_save(viewer->world); break;
    case DO_EDIT_PROGRAM:
    case VIEWER_CLOSE:
        viewer->hands_over = command == DO_EDIT_PROGRAM;
        viewer->ui.done = !viewer->app.editor || kept_world_may_close(viewer->world, handler_of(viewer, VIEWER_DONE));
        break;
    case VIEWER_DONE: viewer->ui.done = true; break;
    case VIEWER_RELOAD: reload(viewer); break;
    default: break;
    }
}

static const char *world_path(const Viewer *viewer)
{
    const char *path = viewer->world->kept->options.path;
    return path ? path : viewer->options.world;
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
    const char *name = program ? program->name : world_path(viewer);
    if (!name)
        name = _("New world");
    ui->title = arena_printf(ui->arena, "%s: %s - karelc", file_base_name(name), app_state_in_words(app, ui->arena));
    ui_listen(ui, on_close, viewer);
    ui_shortcut(ui, SDLK_ESCAPE, false, handler_of(viewer, VIEWER_CLOSE));
    Scene scene = app_listen(app, ui);
    Rect area = ui->page;
    Layout notices = ui_column(ui, ui_inset(ui, area, GAP_NORMAL), GAP_TIGHT);
    int room = notices.rest.height;
    if (app->editor) {
        canvas_fill(&ui->canvas, area, BACKDROP);
        kept_file_draw_notice(viewer->world->kept, &notices);
    }
    area.height -= room - notices.rest.height;
    draw_scene(&scene, ui, area);
    ClosingAnswers words = {{.label = N_("Save (S)"), .key = SDLK_s},
                            {.label = N_("Discard (D)"), .key = SDLK_d},
                            {.label = N_("Keep editing (Esc)")}};
    kept_file_draw_question(viewer->world->kept, ui, words);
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
    app_open(&viewer->app, options, handler_of(viewer, DO_NOTHING));
    viewer->app.offers = (Offers){.running = loader != NULL,
                                  .world_editing = true,
                                  .world_saving = true,
                                  .program_editing = loader && loader->edit && loader->path,
                                  .memory = setup->program.language == KAREL_LANGUAGE_ROBOTIN};
    KeptFileOptions file = {.path = options->world, .encoding = options->encoding};
    if (find_recovery_folder)
        ARRAY_PUSH(viewer->arena, file.recovery_folders, find_recovery_folder(viewer->arena));
    file.spare_folder = ".";
    Handler reloading = handler_of(viewer, VIEWER_RELOAD);
    viewer->world = kept_world_open(&viewer->app, file, loader ? loader->path : NULL, reloading);
    bool was_saved_since = setup->world_stamp != viewer->world->kept->version->stamp;
    show(viewer, setup);
    if (was_saved_since)
        reload(viewer);
    /* What was started only to be watched is not held up by edits from before. */
    if (!options->close)
        kept_file_recover(viewer->world->kept);
}

static int report(const Viewer *viewer)
{
    const App *app = &viewer->app;
    const Setup *setup = app->setup;
    if (editor_has_changes(app->editor)) {
        fprintf(stderr, "karelc: %s\n", _("the edited world was not saved, so here it is:"));
        world_write(editor_world(app->editor), stderr);
    }
    if (!app->player && setup->diagnostics.errors)
        return STATUS_ERROR;
    if (!app->player)
        return viewer->loader ? STATUS_INTERRUPTED : STATUS_SUCCESS;
    const Moment *now = &app->player->now;
    Result result = app->player->result.world
                        ? app->player->result
                        : result_of(viewer->arena, &setup->program, &now->progress, now->world, setup->goals);
    return report_result(&result, &setup->diagnostics, false, stdout);
}

int viewer_close(Viewer *viewer)
{
    bool hands_over = viewer->hands_over && viewer->ui.done;
    int status = hands_over ? STATUS_SUCCESS : report(viewer);
    if (world_path(viewer))
        viewer->options.world = arena_text(viewer->arena, world_path(viewer));
    kept_world_close(viewer->world);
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
