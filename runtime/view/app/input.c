/* From keys and the mouse to the App's commands. */
#include "runtime/base/min_max.h"
#include "runtime/view/app/app.h"

#include <math.h>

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

static bool obey(App *app, const Binding *binding, SDL_Keycode key, bool repeat)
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
            return app->editor && obey(app, control_keys, event->key, event->repeat);
        return !event->alt && obey(app, plain_keys, event->key, event->repeat);
    case EVENT_TEXT: return obey(app, typed_signs, event->text[0], false);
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
    return camera_square_at(&app->scene.camera, app->scene.world, spot);
}

static void use_tool(App *app, bool takes_away)
{
    app_do(app, DO_NOTHING, 0);
    app->paints = app->editing && editor_offers(app->editor, app->editor->tool, scene_language_is_fixed(&app->scene));
    if (app->paints)
        editor_press(app->editor, app->scene.cursor, takes_away);
}

/* A quick drag jumps several squares between two events; those between are painted too. */
static void paint_along(App *app, Spot to, Spot by)
{
    int parts = 1 + (int)(2 * length_of(by.x, by.y) / app->scene.camera.shown_side);
    for (int i = parts - 1; i >= 0; i--)
        editor_drag(app->editor, square_at(app, (Spot){to.x - by.x * i / parts, to.y - by.y * i / parts}));
}

/* The arrows move a cursor, which the view follows; Enter uses the tool, and Delete takes away. */
static bool edit_by_key(App *app, SDL_Keycode key)
{
    Scene *scene = &app->scene;
    Point move = {(key == SDLK_RIGHT) - (key == SDLK_LEFT), (key == SDLK_UP) - (key == SDLK_DOWN)};
    bool takes_away = key == SDLK_DELETE || key == SDLK_BACKSPACE;
    bool uses_tool = takes_away || key == SDLK_RETURN || key == SDLK_SPACE;
    if (!uses_tool && move.x == 0 && move.y == 0)
        return false;
    scene->cursor.x = MAX(1, MIN(scene->cursor.x + move.x, scene->world->width));
    scene->cursor.y = MAX(1, MIN(scene->cursor.y + move.y, scene->world->height));
    scene->camera.roams = true;
    scene->camera.centre = (Spot){scene->cursor.x - 0.5, scene->world->height - scene->cursor.y + 0.5};
    if (uses_tool) {
        use_tool(app, takes_away);
        app_catch_up(app);
    }
    return true;
}

static bool on_world(void *target, const Event *event)
{
    App *app = target;
    Scene *scene = &app->scene;
    if (event->kind == EVENT_KEY || event->kind == EVENT_TEXT)
        return app->editing && edit_by_key(app, event->key);
    scene->cursor = square_at(app, event->at);
    if (event->kind == EVENT_WHEEL) {
        camera_zoom(&scene->camera, pow(ZOOM_A_NOTCH, event->by.y), &event->at);
    } else if (event->kind == EVENT_PRESS) {
        app->paints = false;
        scene->camera.roams |= app->editing;
        if (app->editing && event->button != SDL_BUTTON_MIDDLE)
            use_tool(app, event->button == SDL_BUTTON_RIGHT);
    } else if (event->kind == EVENT_DRAG && app->paints && app->editing) {
        paint_along(app, event->at, event->by);
    } else if (event->kind == EVENT_DRAG) {
        camera_pan(&scene->camera, event->by);
    } else if (event->kind == EVENT_RELEASE) {
        app_catch_up(app);
    }
    return true;
}

void app_listen(App *app, Ui *ui)
{
    app_update_scene(app);
    app->scene.world_area = (Area){"world", on_world, app, .focus = app->editing ? FOCUS_BY_KEYS : FOCUS_NEVER};
    app->scene.timeline_area = (Area){"timeline", on_timeline, (void *)&app->player, .pointer = POINTER_HAND};
    ui_listen(ui, on_key, app);
    ui->shows_run = true;
}
