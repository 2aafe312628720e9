/* The buttons and the timeline. */
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "runtime/view/draw/scene.h"

#include <math.h>

enum { MOST_BUTTONS = 16, UPPER_ROW = 32, MARGIN = 8 };

typedef struct {
    const Scene *scene;
    Button items[MOST_BUTTONS];
    int count;
} Bar;

static Button *add(Bar *bar, const char *icon, const char *label, AppCommand command, int value)
{
    Handler handler = command == DO_NOTHING ? (Handler){0} : scene_handler(bar->scene, command, value);
    bar->items[bar->count] = (Button){icon, label, .handler = handler};
    return &bar->items[bar->count++];
}

/* A number between buttons that lower and raise it. */
static void add_stepper(Bar *bar, const char *name, const char *text, const Button steps[2])
{
    for (int i = 0; i < 2; i++) {
        Button *step = &bar->items[bar->count++];
        *step = steps[i];
        step->icon = i ? "+" : "−";
        step->icon_only = true;
        if (i == 0)
            bar->items[bar->count++] = (Button){.text = text, .name = name, .least_width = 72};
    }
}

static void draw_play_buttons(const Scene *scene, Ui *ui, Rect row)
{
    const Player *player = scene->player;
    bool ended = !player || player_at_end(player);
    bool playing = player && player_is_moving(player);
    Bar bar = {.scene = scene};
    const char *go_on = !ended && player_position(player) > 0 ? N_("Continue") : N_("Play");
    Button *play = add(&bar, playing ? "❚❚" : "▶", playing ? N_("Pause") : go_on, DO_PLAY_OR_PAUSE, 0);
    play->name = playing ? "Pause" : "Play";
    play->style = BUTTON_PRIMARY;
    play->least_width = 140;
    play->disabled = !player && !scene->offers.starting;
    add(&bar, "↺", N_("Restart"), DO_RESTART, 0)->disabled = !player;
    add(&bar, "←", N_("Back"), DO_STEP_BACK, 0)->disabled =
        !player || !tape_rewinds(&player->tape) || player_position(player) == 0;
    add(&bar, "→", N_("Step"), DO_STEP, 0)->disabled = ended && !(scene->offers.starting && !player);
    Button *over = bar.items + bar.count;
    if (scene->has_calls) {
        add(&bar, "↓", N_("Over"), DO_STEP_OVER, 0)->disabled = ended;
        add(&bar, "↑", N_("Out"), DO_STEP_OUT, 0)->disabled = ended || player->now.progress.depth == 0;
    }
    add(&bar, "⇥", N_("End"), DO_RUN_TO_END, 0)->disabled = ended;
    int first_at_right = bar.count;
    if (scene->setup->entries.count > 0)
        add(&bar, "☰", N_("Procedure"), DO_LIST_ENTRIES, 0);
    if (scene->offers.world_editing)
        add(&bar, "▦", N_("Edit world"), DO_EDIT, 0)->disabled = !scene->world;
    if (!scene->setup->program.written_in_c) {
        Button *c = add(&bar, "C", N_("Show the program in C"), DO_SHOW_C, 0);
        c->icon_only = true;
        c->lit = scene->shows_c;
        c->disabled = !scene->c_pane.source && !scene->shows_c;
    }
    add(&bar, "?", N_("Keys and mouse"), DO_HELP, 0)->icon_only = true;
    /* A beginner needs their words least. */
    if (scene->has_calls && ui_row_width(ui, bar.items, bar.count) > row.width)
        over[0].icon_only = over[1].icon_only = true;
    ui_button_row(ui, row, bar.items, bar.count, first_at_right);
}

static void draw_speed(const Scene *scene, Ui *ui, Rect *row)
{
    double speed = settings_speed(scene->settings);
    const char *number = speed == 0.25 ? "¼" : speed == 0.5 ? "½" : arena_printf(ui->arena, "%g", speed);
    const char *text =
        isinf(speed) ? _("max") : arena_printf(ui->arena, "%s%s/s", scene->settings->turbo ? "⇧ " : "", number);
    Bar bar = {.scene = scene};
    add_stepper(&bar, "speed", text,
                (Button[]){{.label = N_("Slower"), .handler = scene_handler(scene, DO_SLOWER, 0)},
                           {.label = N_("Faster"), .handler = scene_handler(scene, DO_FASTER, 0)}});
    ui_button_row(ui, cut_right(row, ui_row_width(ui, bar.items, bar.count)), bar.items, bar.count, bar.count);
}

static void draw_timeline(const Scene *scene, Ui *ui, Rect rect)
{
    const Player *player = scene->player;
    const Progress *furthest = player ? &player->tape.furthest : &(Progress){0};
    bool known = furthest->outcome != OUTCOME_RUNNING;
    const char *label = arena_printf(ui->arena, "%s%s", with_thousands(ui->arena, furthest->steps), known ? "" : " …");
    Pen pen = ui_pen(ui, 13, SOFT_INK);
    Rect end = cut_right(&rect, MAX((int)font_width(pen, label) + scaled(ui, 16), scaled(ui, 44)));
    if (furthest->steps > 0)
        ui_label(ui, end, pen, ALIGN_LEFT, label);
    /* The area reaches past the track by half its height, so that the knob can be taken at either end. */
    if (player)
        ui_area(ui, rect, scene->timeline_area);
    Spot start = {rect.x + rect.height / 2.0, rect_centre(rect).y};
    double length = MAX(0, rect.width - rect.height);
    double share = player ? (double)player_position(player) / (double)MAX(progress_position(furthest), 1) : 0;
    Spot knob = {start.x + length * MIN(1, share), start.y};
    Rect track = {(int)start.x - scaled(ui, 4), (int)start.y - scaled(ui, 4), (int)length + scaled(ui, 8),
                  scaled(ui, 8)};
    canvas_rounded(&ui->canvas, track, track.height, 0xD5DFEC);
    track.width = (int)knob.x - track.x;
    canvas_rounded(&ui->canvas, track, track.height, KAREL_BLUE);
    canvas_disc(&ui->canvas, knob, scaled(ui, 10), player ? BLUE : FAINT);
    canvas_disc(&ui->canvas, knob, scaled(ui, 6), WHITE);
}

static void draw_tools(const Scene *scene, Ui *ui, Rect row)
{
    static const char *const icons[TOOL_COUNT] = {"▦", "●", "☀", "➤", "⌂", "⌫"};
    static const char *const labels[TOOL_COUNT] = {N_("Wall"),  N_("Mark"), N_("Light"),
                                                   N_("Robot"), N_("Home"), N_("Erase")};
    Bar bar = {.scene = scene};
    for (Tool tool = 0; tool < TOOL_COUNT; tool++)
        if (editor_offers(scene->editor, tool, scene_language_is_fixed(scene)))
            add(&bar, icons[tool], labels[tool], DO_PICK_TOOL, (int)tool)->lit = tool == scene->editor->tool;
    ui_button_row(ui, row, bar.items, bar.count, bar.count);
}

static void draw_edit_buttons(const Scene *scene, Ui *ui, Rect row)
{
    Bar bar = {.scene = scene};
    add_stepper(&bar, "columns", arena_printf(ui->arena, "↔ %d", scene->world->width),
                (Button[]){{.label = N_("Narrower"), .handler = scene_handler(scene, DO_ADD_COLUMNS, -1)},
                           {.label = N_("Wider"), .handler = scene_handler(scene, DO_ADD_COLUMNS, 1)}});
    add(&bar, NULL, NULL, DO_NOTHING, 0);
    add_stepper(&bar, "rows", arena_printf(ui->arena, "↕ %d", scene->world->height),
                (Button[]){{.label = N_("Lower"), .handler = scene_handler(scene, DO_ADD_ROWS, -1)},
                           {.label = N_("Taller"), .handler = scene_handler(scene, DO_ADD_ROWS, 1)}});
    bar.items[1].least_width = bar.items[5].least_width = 52;
    int first_at_right = bar.count;
    if (scene->offers.running)
        add(&bar, "▶", N_("Run"), DO_EDIT, 0)->style = BUTTON_PRIMARY;
    if (scene->offers.world_saving)
        add(&bar, "↧", N_("Save"), DO_SAVE, 0)->style = editor_has_changes(scene->editor) ? BUTTON_GO : BUTTON_PLAIN;
    add(&bar, "↶", N_("Undo"), DO_UNDO, 0)->disabled = scene->editor->count <= 1;
    add(&bar, "?", N_("Keys and mouse"), DO_HELP, 0)->icon_only = true;
    ui_button_row(ui, row, bar.items, bar.count, first_at_right);
}

void draw_controls(Scene *scene, Ui *ui, Rect *area)
{
    Rect rect = cut_bottom(area, scaled(ui, UPPER_ROW + BUTTON_HEIGHT + 2 * MARGIN + 7));
    cut_bottom(area, scaled(ui, GAP));
    ui_card(ui, rect);
    rect = rect_inset(rect, scaled(ui, MARGIN));
    Rect upper = cut_top(&rect, scaled(ui, UPPER_ROW));
    Rect lower = cut_bottom(&rect, scaled(ui, BUTTON_HEIGHT));
    if (scene->editor) {
        draw_tools(scene, ui, upper);
        draw_edit_buttons(scene, ui, lower);
    } else {
        draw_play_buttons(scene, ui, lower);
        draw_speed(scene, ui, &upper);
        draw_timeline(scene, ui, upper);
    }
}
