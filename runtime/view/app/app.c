#include "runtime/view/app/app.h"

#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"

#include <math.h>

enum { SHIFTED_RESIZE = 10 };
static const double ZOOM_STEP = 1.4, CELEBRATION_SECONDS = 2.2;

static const World *world_of(const App *app)
{
    return app->editor ? editor_world(app->editor) : app->setup->world;
}

static void clear_notice(App *app)
{
    arena_free(app->notice_arena);
    app->notice_arena = NULL;
    app->scene.notice = NULL;
}

void app_notify(App *app, NoteKind kind, const char *format, ...)
{
    clear_notice(app);
    va_list arguments;
    va_start(arguments, format);
    app->notice_arena = arena_new();
    app->scene.notice = arena_vprintf(app->notice_arena, format, arguments);
    app->scene.notice_kind = kind;
    va_end(arguments);
}

void app_update_scene(App *app)
{
    Player *player = app->player;
    Scene *scene = &app->scene;
    scene->player = player;
    scene->moment = player ? &player->now : NULL;
    scene->world = player ? player->now.world : world_of(app);
    scene->motion = player ? player->motion : no_motion;
    scene->result = player && player_at_end(player) ? &player->result : NULL;
    scene->editor = app->editing ? app->editor : NULL;
    scene->has_calls |= player && player->now.progress.depth > 0;
    if (!scene_shows_success(scene))
        scene->celebration = 0;
}

bool app_stop(App *app)
{
    if (app->player && player_free(app->player))
        app->player = NULL;
    return !app->player;
}

static void restart(App *app)
{
    const Setup *setup = app->setup;
    if (!app_stop(app) || app->editing || !setup->program.source || setup->diagnostics.errors)
        return;
    const char *unfit = world_unfit_for(world_of(app), setup->program.language);
    if (unfit)
        app_notify(app, NOTE_ERROR, "%s", unfit);
    else
        app->player = player_new(setup, world_of(app), limits_of(&app->options), &app->settings);
    app->scene.camera.roams = false;
    app->scene.celebration = 0;
}

void app_drop_edits(App *app)
{
    editor_free(app->editor);
    app->editor = NULL;
    app->editing = app->editor_is_behind = false;
}

void app_catch_up(App *app)
{
    Tool tool = app->editor ? app->editor->tool : TOOL_WALL;
    bool editing = app->editing || !app->scene.offers.running;
    if (app->editor_is_behind && !editor_has_changes(app->editor))
        app_drop_edits(app);
    app->editing = editing && world_of(app);
    if (app->editing && !app->editor) {
        app->editor = editor_new(world_of(app));
        app->editor->tool = editor_offers(app->editor, tool, scene_language_is_fixed(&app->scene)) ? tool : TOOL_WALL;
    }
}

static void start(App *app)
{
    app_catch_up(app);
    app->settings.playing = !app->options.paused;
    restart(app);
}

bool app_show(App *app, Setup *setup)
{
    if (!app_stop(app))
        return false;
    Scene *scene = &app->scene;
    clear_notice(app); /* It would hide the errors of this setup. */
    setup_free(app->setup);
    app->setup = setup;
    app->editor_is_behind = true;
    scene_show(scene, setup);
    scene->overlay = scene_lacks_entry(scene) && !scene->hides_errors ? OVERLAY_ENTRIES : OVERLAY_NONE;
    start(app);
    app_update_scene(app);
    return true;
}

static void obey(void *app, int command, int value)
{
    app_do(app, (AppCommand)command, value);
}

void app_open(App *app, const RunOptions *options, Handler host)
{
    *app = (App){.host = host, .options = *options, .settings = {.speed = options->speed}};
    app->scene = (Scene){.offers.running = true, .settings = &app->settings, .handler = {obey, .target = app}};
}

void app_close(App *app)
{
    /* A program written in C may still be running, on what the setup holds. */
    if (app_stop(app))
        setup_free(app->setup);
    app_drop_edits(app);
    scene_free(&app->scene);
    clear_notice(app);
}

static void toggle_editing(App *app)
{
    const Offers *offers = &app->scene.offers;
    if (!offers->running || !offers->world_editing || !world_of(app) || !app_stop(app))
        return;
    app->editing = !app->editing;
    start(app);
}

static void play_or_pause(App *app)
{
    if (player_is_moving(app->player)) {
        player_pause(app->player);
        return;
    }
    app->settings.playing = true;
    if (player_at_end(app->player))
        restart(app);
}

static void do_playing(App *app, AppCommand command)
{
    switch (command) {
    case DO_PLAY_OR_PAUSE: play_or_pause(app); break;
    case DO_RESTART: restart(app); break;
    case DO_STEP_BACK: player_step_back(app->player); break;
    case DO_STEP: player_step(app->player); break;
    case DO_STEP_OVER: player_step_over(app->player); break;
    case DO_STEP_OUT: player_step_out(app->player); break;
    case DO_RUN_TO_END: player_run_to_end(app->player); break;
    default: return;
    }
    app->scene.camera.roams = false;
}

static void next_tool(App *app)
{
    Editor *editor = app->editor;
    do
        editor->tool = (editor->tool + 1) % TOOL_COUNT;
    while (!editor_offers(editor, editor->tool, scene_language_is_fixed(&app->scene)));
}

static void do_editing(App *app, AppCommand command, int value)
{
    int squares = app->shift_held ? SHIFTED_RESIZE * value : value;
    switch (command) {
    case DO_PICK_TOOL: app->editor->tool = (Tool)value; break;
    case DO_NEXT_TOOL: next_tool(app); break;
    case DO_ADD_COLUMNS: editor_resize(app->editor, squares, 0); break;
    case DO_ADD_ROWS: editor_resize(app->editor, 0, squares); break;
    case DO_UNDO: editor_undo(app->editor); break;
    default: break;
    }
    app_catch_up(app);
}

static void toggle_overlay(Scene *scene, Overlay overlay)
{
    scene->overlay = scene->overlay == overlay ? OVERLAY_NONE : overlay;
    scene->overlay_scroll = (Scroll){0};
}

static void tell_host(const App *app, AppCommand command, int value)
{
    handler_run((Handler){app->host.run, app->host.target, (int)command, value});
}

void app_do(App *app, AppCommand command, int value)
{
    Scene *scene = &app->scene;
    clear_notice(app);
    if (scene->offers.starting && !app->player && !app->editing && (command == DO_PLAY_OR_PAUSE || command == DO_STEP))
        tell_host(app, DO_START, 0);
    switch (command) {
    case DO_SLOWER:
    case DO_FASTER: settings_change_speed(&app->settings, command == DO_FASTER); break;
    case DO_SHOW_C: scene->shows_c = !scene->shows_c; break;
    case DO_EDIT: toggle_editing(app); break;
    case DO_ZOOM_IN:
    case DO_ZOOM_OUT: camera_zoom(&scene->camera, command == DO_ZOOM_IN ? ZOOM_STEP : 1 / ZOOM_STEP, NULL); break;
    case DO_FIT: camera_zoom(&scene->camera, 1e-9, NULL); break;
    case DO_HELP: toggle_overlay(scene, OVERLAY_HELP); break;
    case DO_LIST_ENTRIES: toggle_overlay(scene, app->setup->entries.count > 0 ? OVERLAY_ENTRIES : OVERLAY_NONE); break;
    case DO_CANCEL: scene->overlay = OVERLAY_NONE; break;
    case DO_TOGGLE_BREAKPOINT:
        settings_toggle_breakpoint(&app->settings,
                                   app->player ? program_next_line(&app->setup->program, value) : value);
        break;
    case DO_RUN_ENTRY:
    case DO_SAVE:
    case DO_EDIT_PROGRAM: tell_host(app, command, value); break;
    default:
        if (app->player)
            do_playing(app, command);
        else if (app->editing)
            do_editing(app, command, value);
    }
}

double app_tick(App *app, double seconds)
{
    Scene *scene = &app->scene;
    double rest = app->player ? player_tick(app->player, seconds) : INFINITY;
    app_update_scene(app);
    if (!scene_shows_success(scene) || scene->motion.phase < 1 || scene->celebration >= 1)
        return rest;
    /* The first tick may bring a long time that passed before the win. */
    scene->celebration =
        MIN(1, scene->celebration + (scene->celebration > 0 ? seconds : FRAME_SECONDS) / CELEBRATION_SECONDS);
    return scene->celebration < 1 ? MIN(rest, FRAME_SECONDS) : rest;
}

const char *app_state_in_words(const App *app, Arena *arena)
{
    const Player *player = app->player;
    if (app->editing)
        return editor_has_changes(app->editor) ? _("editing, not saved") : _("editing");
    if (!player)
        return _("error");
    const char *state = player_is_moving(player) ? _("playing") : _("paused");
    return arena_printf(arena, _("%s at step %lld"),
                        player_at_end(player) ? outcome_phrase(player->result.outcome) : state,
                        player->now.progress.steps);
}
