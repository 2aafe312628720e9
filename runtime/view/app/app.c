#include "runtime/view/app/app.h"

#include <math.h>

enum { SHIFTED_RESIZE = 10 };
static const double ZOOM_STEP = 1.4;

static const World *world_of(const App *app)
{
    return app->editor ? editor_world(app->editor) : app->setup->world;
}

static void clear_notice(App *app)
{
    arena_free(app->notice_arena);
    app->notice_arena = NULL;
    app->notice.text = NULL;
}

void app_notify(App *app, NoteKind kind, const char *format, ...)
{
    clear_notice(app);
    va_list arguments;
    va_start(arguments, format);
    app->notice_arena = arena_new();
    app->notice = (Banner){kind, arena_vprintf(app->notice_arena, format, arguments)};
    va_end(arguments);
}

static void obey(void *app, int command, int value)
{
    app_do(app, (AppCommand)command, value);
}

Scene app_scene(App *app)
{
    const Player *player = app->player;
    Scene scene = {
        .offers = app->offers,
        .setup = app->setup,
        .facts = app->facts,
        .world = world_of(app),
        .motion = no_motion,
        .notice = app->notice,
        .shows_c = app->shows_c,
        .shows_goal = app->shows_goal,
        .viewport = &app->viewport,
        .settings = &app->settings,
        .player = player,
        .editor = app->editing ? app->editor : NULL,
        .cursor = app->cursor,
        .overlay = app->overlay,
        .handler = {obey, .target = app},
    };
    if (player) {
        scene.moment = &player->now;
        scene.world = player->now.world;
        scene.motion = player->motion;
        scene.result = player_at_end(player) ? &player->result : NULL;
    }
    scene.celebration = scene_shows_success(&scene) ? app->celebration : 0;
    return scene;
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
    app->viewport.camera.roams = false;
    app->celebration = 0;
}

void app_drop_edits(App *app)
{
    editor_free(app->editor);
    app->editor = NULL;
    app->editing = app->editor_is_behind = false;
}

/* The editor stays, so that Undo reaches back past a save or another program's change. */
static void follow_setup(App *app)
{
    const World *world = app->setup->world;
    if (world && app->editor && world->language == editor_world(app->editor)->language) {
        editor_replace(app->editor, world);
        editor_note_saved(app->editor, world);
        app->editor_is_behind = false;
    } else {
        app_drop_edits(app);
    }
}

/* For after an edit. Once there are no unsaved edits, the world is the setup's again. */
static void catch_up(App *app)
{
    bool editing = app->editing || !app->offers.running;
    if (app->editor_is_behind && !editor_has_changes(app->editor))
        follow_setup(app);
    app->editing = editing && world_of(app);
    if (app->editing && !app->editor)
        app->editor = editor_new(world_of(app));
    if (app->editor && !editor_offers(app->editor, app->editor->tool, offers_fix_language(&app->offers)))
        app->editor->tool = TOOL_WALL;
}

static void start(App *app)
{
    catch_up(app);
    app->settings.playing = !app->options.paused;
    restart(app);
}

bool app_show(App *app, Setup *setup)
{
    if (!app_stop(app))
        return false;
    clear_notice(app); /* It would hide the errors of this setup. */
    setup_free(app->setup);
    app->setup = setup;
    app->editor_is_behind = true;
    viewport_show(&app->viewport, setup);
    if (!setup->diagnostics.errors)
        app->facts = program_facts(&setup->program);
    app->overlay = setup_lacks_entry(setup) && !app->offers.hides_errors ? OVERLAY_ENTRIES : OVERLAY_NONE;
    start(app);
    return true;
}

void app_open(App *app, const RunOptions *options, Handler host)
{
    *app = (App){.offers.running = true, .host = host, .options = *options, .settings.speed = options->speed};
}

void app_close(App *app)
{
    /* A program written in C may still be running, on what the setup holds. */
    if (app_stop(app))
        setup_free(app->setup);
    app_drop_edits(app);
    viewport_free(&app->viewport);
    clear_notice(app);
}

static void toggle_editing(App *app)
{
    const Offers *offers = &app->offers;
    if (!offers->running || !offers->world_editing || !world_of(app) || !app_stop(app))
        return;
    app->editing = !app->editing;
    start(app);
}

static void tell_host(const App *app, AppCommand command, int value)
{
    handler_run((Handler){app->host.run, app->host.target, (int)command, value});
}

/* Play leads out of the editor. It and Step ask the host for a run if there is none. Returns whether that is all for
 * now: C has not shown its first statement before, so Step stops there, and so does a breakpoint. */
static bool ready_to_run(App *app, AppCommand command)
{
    if (app->editing && command == DO_PLAY_OR_PAUSE) {
        toggle_editing(app);
        app->settings.playing = false;
    }
    if (!app->offers.starting || app->player || app->editing)
        return false;
    tell_host(app, DO_START, 0);
    const Program *program = &app->setup->program;
    if (!app->player || !program->interpreter)
        return false;
    int line = program_line(program, app->player->now.progress.site);
    return command == DO_STEP || settings_has_breakpoint(&app->settings, line);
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
    app->viewport.camera.roams = false;
}

static void next_tool(App *app)
{
    Editor *editor = app->editor;
    do
        editor->tool = (editor->tool + 1) % TOOL_COUNT;
    while (!editor_offers(editor, editor->tool, offers_fix_language(&app->offers)));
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
    catch_up(app);
}

static void toggle_overlay(App *app, Overlay overlay)
{
    app->overlay = app->overlay == overlay ? OVERLAY_NONE : overlay;
    app->viewport.overlay_scroll = (Scroll){0};
}

void app_do(App *app, AppCommand command, int value)
{
    clear_notice(app);
    if ((command == DO_PLAY_OR_PAUSE || command == DO_STEP) && ready_to_run(app, command))
        return;
    switch (command) {
    case DO_SLOWER:
    case DO_FASTER: settings_change_speed(&app->settings, command == DO_FASTER); break;
    case DO_SHOW_C: app->shows_c = !app->shows_c; break;
    case DO_SHOW_GOAL: app->shows_goal = !app->shows_goal; break;
    case DO_EDIT: toggle_editing(app); break;
    case DO_ZOOM_IN:
    case DO_ZOOM_OUT:
        camera_zoom(&app->viewport.camera, command == DO_ZOOM_IN ? ZOOM_STEP : 1 / ZOOM_STEP, NULL);
        break;
    case DO_FIT: camera_zoom(&app->viewport.camera, 1e-9, NULL); break;
    case DO_HELP: toggle_overlay(app, OVERLAY_HELP); break;
    case DO_LIST_ENTRIES: toggle_overlay(app, app->setup->entries.count > 0 ? OVERLAY_ENTRIES : OVERLAY_NONE); break;
    case DO_CANCEL: app->overlay = OVERLAY_NONE; break;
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
    double rest = INFINITY;
    if (app->player) {
        rest = player_tick(app->player, seconds);
        app->facts.has_calls |= app->player->now.progress.depth > 0;
    }
    Scene scene = app_scene(app);
    app->celebration = scene.celebration;
    if (!scene_shows_success(&scene) || scene.motion.phase < 1 || app->celebration >= 1)
        return rest;
    /* The first tick may bring a long time that passed before the win. */
    double passed = app->celebration > 0 ? seconds : FRAME_SECONDS;
    app->celebration = MIN(1, app->celebration + passed / CELEBRATION_SECONDS);
    return app->celebration < 1 ? MIN(rest, FRAME_SECONDS) : rest;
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
                        robot_steps(&player->now.progress));
}

/* From keys and the mouse to commands. */

static const double ZOOM_A_NOTCH = 1.2;

typedef struct {
    SDL_Keycode key;
    AppCommand command;
    bool repeats;
} Binding;

/* Each table ends with a zeroed binding. */
static const Binding plain_keys[] = {
    {SDLK_SPACE, DO_PLAY_OR_PAUSE, false},
    {SDLK_r, DO_RESTART, false},
    {SDLK_HOME, DO_RESTART, false},
    {SDLK_LEFT, DO_STEP_BACK, true},
    {SDLK_RIGHT, DO_STEP, true},
    {SDLK_DOWN, DO_STEP_OVER, true},
    {SDLK_UP, DO_STEP_OUT, true},
    {SDLK_END, DO_RUN_TO_END, false},
    {SDLK_c, DO_SHOW_C, false},
    {SDLK_g, DO_SHOW_GOAL, false},
    {SDLK_e, DO_EDIT, false},
    {SDLK_t, DO_NEXT_TOOL, false},
    {SDLK_p, DO_LIST_ENTRIES, false},
    {SDLK_z, DO_ZOOM_IN, true},
    {SDLK_x, DO_ZOOM_OUT, true},
    {SDLK_f, DO_FIT, false},
    {SDLK_h, DO_HELP, false},
    {SDLK_F1, DO_HELP, false},
    {0},
};
static const Binding control_keys[] = {{SDLK_z, DO_UNDO, true}, {SDLK_s, DO_SAVE, false}, {0}};

/* Signs are on different keys in each layout, so they are taken from the typed text. */
static const Binding typed_signs[] = {
    {'+', DO_FASTER, true}, {'=', DO_FASTER, true}, {'-', DO_SLOWER, true}, {'?', DO_HELP, true}, {0}};

static bool obey_key(App *app, const Binding *binding, SDL_Keycode key, bool repeat)
{
    while (binding->key && binding->key != key)
        binding++;
    if (binding->key && (binding->repeats || !repeat))
        app_do(app, binding->command, 0);
    return binding->key != 0;
}

static bool on_key(void *target, const Event *event)
{
    App *app = target;
    switch (event->kind) {
    case EVENT_KEY:
        if (event->ctrl)
            return app->editor && obey_key(app, control_keys, event->key, event->repeat);
        return !event->alt && obey_key(app, plain_keys, event->key, event->repeat);
    case EVENT_TEXT: return obey_key(app, typed_signs, event->text[0], false);
    case EVENT_SHIFT:
        app->shift_held = event->shift;
        app->shift_latched ^= event->tap;
        app->settings.turbo = app->shift_held || app->shift_latched;
        return false;
    default: return false;
    }
}

static bool on_timeline(void *target, const Event *event)
{
    Player *player = *(Player **)target;
    if (!player || (event->kind != EVENT_PRESS && event->kind != EVENT_DRAG))
        return false;
    Rect rect = event->rect;
    double share = (event->at.x - rect.x - rect.height / 2.0) / MAX(1, rect.width - rect.height);
    player_seek(player, llround(fmin(fmax(share, 0), 1) * (double)progress_position(&player->tape.furthest)));
    return true;
}

static Point square_at(const App *app, Spot spot)
{
    return camera_square_at(&app->viewport.camera, world_of(app), spot);
}

static void use_tool(App *app, bool takes_away)
{
    app_do(app, DO_NOTHING, 0);
    app->paints = app->editing && editor_offers(app->editor, app->editor->tool, offers_fix_language(&app->offers));
    if (app->paints)
        editor_press(app->editor, app->cursor, takes_away);
}

/* A quick drag jumps several squares between two events; those between are painted too. */
static void paint_along(App *app, Spot to, Spot by)
{
    int parts = 1 + (int)(2 * length_of(by.x, by.y) / app->viewport.camera.shown_side);
    for (int i = parts - 1; i >= 0; i--)
        editor_drag(app->editor, square_at(app, (Spot){to.x - by.x * i / parts, to.y - by.y * i / parts}));
}

static void place_cursor(App *app, Point move)
{
    app->cursor.x = MAX(1, MIN(app->cursor.x + move.x, world_of(app)->width));
    app->cursor.y = MAX(1, MIN(app->cursor.y + move.y, world_of(app)->height));
    app->viewport.camera.roams = true;
    app->viewport.camera.centre = (Spot){app->cursor.x - 0.5, world_of(app)->height - app->cursor.y + 0.5};
}

bool app_move_cursor(App *app, SDL_Keycode key)
{
    Point move = {(key == SDLK_RIGHT) - (key == SDLK_LEFT), (key == SDLK_UP) - (key == SDLK_DOWN)};
    if (move.x || move.y)
        place_cursor(app, move);
    return move.x || move.y;
}

/* Enter uses the tool, and Delete takes away. */
static bool edit_by_key(App *app, SDL_Keycode key)
{
    bool takes_away = key == SDLK_DELETE || key == SDLK_BACKSPACE;
    if (!takes_away && key != SDLK_RETURN && key != SDLK_SPACE)
        return app_move_cursor(app, key);
    place_cursor(app, (Point){0});
    use_tool(app, takes_away);
    catch_up(app);
    return true;
}

static bool on_world(void *target, const Event *event)
{
    App *app = target;
    if (event->kind == EVENT_KEY || event->kind == EVENT_TEXT)
        return app->editing && edit_by_key(app, event->key);
    app->cursor = square_at(app, event->at);
    if (event->kind == EVENT_WHEEL) {
        camera_zoom(&app->viewport.camera, pow(ZOOM_A_NOTCH, event->by.y), &event->at);
    } else if (event->kind == EVENT_PRESS) {
        app->paints = false;
        app->viewport.camera.roams |= app->editing;
        if (app->editing && event->button != SDL_BUTTON_MIDDLE)
            use_tool(app, event->button == SDL_BUTTON_RIGHT);
    } else if (event->kind == EVENT_DRAG && app->paints && app->editing) {
        paint_along(app, event->at, event->by);
    } else if (event->kind == EVENT_DRAG) {
        camera_pan(&app->viewport.camera, event->by);
    } else if (event->kind == EVENT_RELEASE) {
        catch_up(app);
    }
    return true;
}

Scene app_listen(App *app, Ui *ui)
{
    ui_listen(ui, on_key, app);
    ui->shows_run = true;
    Scene scene = app_scene(app);
    scene.world_area =
        (Area){"world", on_world, app, .focus = app->editing ? FOCUS_BY_KEYS : FOCUS_NEVER, .takes_drags = true};
    scene.timeline_area =
        (Area){"timeline", on_timeline, (void *)&app->player, .pointer = POINTER_HAND, .takes_drags = true};
    return scene;
}
