/* The buttons and the timeline, and what they bring up: the help, and the list of procedures. */
#include "runtime/view/draw/scene.h"

#include <math.h>

enum { MOST_BUTTONS = 16 };

typedef struct {
    const Scene *scene;
    Button items[MOST_BUTTONS];
    int count;
} Bar;

static Button *add(Bar *bar, const char *icon, const char *label, AppCommand command, int value)
{
    bar->items[bar->count] = (Button){icon, label, .handler = scene_handler(bar->scene, command, value)};
    return &bar->items[bar->count++];
}

/* A number between buttons that lower and raise it. */
static void add_stepper(Bar *bar, Button number, Button lower, Button raise)
{
    lower.icon = "−";
    raise.icon = "+";
    lower.icon_only = raise.icon_only = true;
    bar->items[bar->count++] = lower;
    bar->items[bar->count++] = number;
    bar->items[bar->count++] = raise;
}

static Button labelled(const Scene *scene, const char *label, AppCommand command, int value)
{
    return (Button){.label = label, .handler = scene_handler(scene, command, value)};
}

static bool shows(const Scene *scene, int control)
{
    return !(scene->offers.hidden & control);
}

static bool has_ended(const Scene *scene)
{
    return !scene->player || player_at_end(scene->player);
}

/* They have a player's signs, for arrows would seem to steer the robot; and no name is one of his commands. */
static Bar run_buttons(const Scene *scene)
{
    const Player *player = scene->player;
    bool playing = player && player_is_moving(player);
    bool has_begun = player && player_position(player) > 0;
    Bar bar = {.scene = scene};
    const char *go_on = !has_ended(scene) && has_begun ? N_("Continue") : N_("Play");
    Button *play = add(&bar, playing ? "❚❚" : "▶", playing ? N_("Pause") : go_on, DO_PLAY_OR_PAUSE, 0);
    play->name = playing ? "Pause" : "Play";
    play->style = scene->offers.look ? BUTTON_GO : BUTTON_PRIMARY;
    play->least_width = 140;
    play->disabled = !player && !scene->offers.starting;
    if (has_begun || shows(scene, CONTROL_STEPS))
        add(&bar, "■", N_("Restart"), DO_RESTART, 0)->disabled = !player;
    if (shows(scene, CONTROL_STEPS)) {
        add(&bar, "◀❙", N_("Back"), DO_STEP_BACK, 0)->disabled = !has_begun || !tape_rewinds(&player->tape);
        Button *step = add(&bar, "❙▶", N_("Next step"), DO_STEP, 0);
        step->name = "Step";
        step->disabled = has_ended(scene) && !(scene->offers.starting && !player);
    }
    return bar;
}

static void add_call_buttons(Bar *bar)
{
    const Scene *scene = bar->scene;
    if (!scene->facts.has_calls || !shows(scene, CONTROL_CALLS))
        return;
    Button *over = add(bar, NULL, N_("Whole call"), DO_STEP_OVER, 0);
    over->name = "Over";
    over->disabled = has_ended(scene);
    Button *out = add(bar, NULL, N_("Finish call"), DO_STEP_OUT, 0);
    out->name = "Out";
    out->disabled = has_ended(scene) || scene->player->now.progress.depth == 0;
}

static void add_speed(Bar *bar, Arena *arena)
{
    const Scene *scene = bar->scene;
    double speed = settings_speed(scene->settings);
    const char *number = arena_printf(arena, "%g", speed);
    if (speed == 0.25 || speed == 0.5)
        number = speed == 0.25 ? "¼" : "½";
    const char *shift = scene->settings->turbo ? "⇧ " : "";
    const char *text = isinf(speed) ? _("max") : arena_printf(arena, "%s%s/s", shift, number);
    add_stepper(bar, (Button){.text = text, .name = "speed", .least_width = 72},
                labelled(scene, N_("Slower"), DO_SLOWER, 0), labelled(scene, N_("Faster"), DO_FASTER, 0));
}

/* Those that follow the timeline. */
static Bar pace_buttons(const Scene *scene, Arena *arena)
{
    Bar bar = {.scene = scene};
    if (shows(scene, CONTROL_TIMELINE)) {
        Button *end = add(&bar, NULL, N_("To the end"), DO_RUN_TO_END, 0);
        end->name = "End";
        end->disabled = has_ended(scene);
    }
    if (shows(scene, CONTROL_SPEED))
        add_speed(&bar, arena);
    return bar;
}

static void add_other_buttons(Bar *bar)
{
    const Scene *scene = bar->scene;
    if (scene->setup->entries.count > 0)
        add(bar, "☰", N_("Procedure"), DO_LIST_ENTRIES, 0);
    if (scene->offers.world_editing)
        add(bar, "▦", N_("Edit world"), DO_EDIT, 0)->disabled = !scene->world;
    if (program_language(&scene->setup->program)->has_tree && shows(scene, CONTROL_C)) {
        Button *c = add(bar, "C", N_("Show the program in C"), DO_SHOW_C, 0);
        c->icon_only = true;
        c->lit = scene->shows_c;
        c->disabled = !scene->viewport->c_pane.source && !scene->shows_c;
    }
    if (shows(scene, CONTROL_HELP))
        add(bar, "?", N_("Help"), DO_HELP, 0)->icon_only = true;
}

static void draw_timeline(const Scene *scene, Ui *ui, Rect place)
{
    const Player *player = scene->player;
    const Progress *furthest = player ? &player->tape.furthest : &(Progress){0};
    bool known = furthest->outcome != OUTCOME_RUNNING;
    const char *label =
        arena_printf(ui->arena, "%s%s", with_thousands(ui->arena, robot_steps(furthest)), known ? "" : " …");
    Pen pen = ui_pen(ui, 13, SOFT_INK);
    Layout row = ui_row(ui, place, GAP_NONE);
    int label_width = MAX((int)font_width(pen, label), ui->size.control) + ui->size.gap;
    Rect end = layout_last(&row, place.width < ui->size.side ? 0 : label_width);
    Rect rect = row.rest;
    if (robot_steps(furthest) > 0 && end.width > 0)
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
        if (editor_offers(scene->editor, tool, offers_fix_language(&scene->offers)))
            add(&bar, icons[tool], labels[tool], DO_PICK_TOOL, (int)tool)->lit = tool == scene->editor->tool;
    ui_button_row(ui, row, bar.items, bar.count, bar.count);
}

static void draw_edit_buttons(const Scene *scene, Ui *ui, Rect row)
{
    Bar bar = {.scene = scene};
    Button columns = {.text = arena_printf(ui->arena, "↔ %d", scene->world->width), "columns", .least_width = 52};
    Button rows = {.text = arena_printf(ui->arena, "↕ %d", scene->world->height), "rows", .least_width = 52};
    add_stepper(&bar, columns, labelled(scene, N_("Narrower"), DO_ADD_COLUMNS, -1),
                labelled(scene, N_("Wider"), DO_ADD_COLUMNS, 1));
    if (row.width >= ui->size.dialog)
        bar.items[bar.count++] = (Button){0}; /* a space */
    add_stepper(&bar, rows, labelled(scene, N_("Lower"), DO_ADD_ROWS, -1),
                labelled(scene, N_("Taller"), DO_ADD_ROWS, 1));
    int first_at_right = bar.count;
    if (scene->offers.running)
        add(&bar, "▶", N_("Run"), DO_PLAY_OR_PAUSE, 0)->style = BUTTON_PRIMARY;
    if (scene->offers.world_saving)
        add(&bar, "↧", N_("Save"), DO_SAVE, 0)->style = editor_has_changes(scene->editor) ? BUTTON_GO : BUTTON_PLAIN;
    add(&bar, "↶", N_("Undo"), DO_UNDO, 0)->disabled = scene->editor->count <= 1;
    add(&bar, "?", N_("Help"), DO_HELP, 0)->icon_only = true;
    ui_button_row(ui, row, bar.items, bar.count, first_at_right);
}

static int width_of(const Ui *ui, const Bar *bar)
{
    return bar->count ? ui_row_width(ui, bar->items, bar->count) + ui->size.tight_gap : 0;
}

static int card_margin(const Ui *ui)
{
    return 3 * ui->size.tight_gap / 2;
}

static Rect take_rows(Layout *column, int count)
{
    const Sizes *size = &column->ui->size;
    return layout_last(column, count * (size->control + size->tight_gap) + 2 * size->tight_gap);
}

static Layout rows_on_card(Ui *ui, Rect card)
{
    ui_card(ui, card);
    return ui_column(ui, rect_inset(card, card_margin(ui)), GAP_TIGHT);
}

static void draw_timeline_row(const Scene *scene, Ui *ui, Rect rect, Bar *others)
{
    Layout row = ui_row(ui, rect, GAP_NONE);
    bool has_timeline = shows(scene, CONTROL_TIMELINE);
    int most = rect.width - (has_timeline ? 2 * ui->size.control : 0);
    Rect buttons = layout_last(&row, MIN(ui_row_width(ui, others->items, others->count), most));
    if (has_timeline)
        draw_timeline(scene, ui, row.rest);
    ui_button_row(ui, buttons, others->items, others->count, 0);
}

/* Play keeps its own. Returns whether they fit. */
static bool fit_by_dropping_icons(const Ui *ui, Bar *bar, int room)
{
    bool fits = width_of(ui, bar) <= room;
    for (int i = 1; i < bar->count && !fits; i++)
        bar->items[i].icon = NULL;
    return width_of(ui, bar) <= room;
}

/* They take another row rather than lose their names. */
static void draw_run_controls(const Scene *scene, Layout *column)
{
    Ui *ui = column->ui;
    int room = column->rest.width - 2 * card_margin(ui) + ui->size.tight_gap;
    Bar run = run_buttons(scene);
    Bar calls = {.scene = scene};
    Bar pace = pace_buttons(scene, ui->arena);
    Bar others = pace;
    add_other_buttons(&others);
    add_call_buttons(&calls);
    Bar all = run;
    add_call_buttons(&all);
    if (fit_by_dropping_icons(ui, &all, room)) {
        run = all;
        calls.count = 0;
    }
    fit_by_dropping_icons(ui, &run, room);
    int timeline = shows(scene, CONTROL_TIMELINE) ? ui->size.side : 0;
    int spare = room - width_of(ui, &run) - timeline - width_of(ui, &others);
    bool is_one_row = !calls.count && (spare >= 0 || others.count == 0);
    Rect card = take_rows(column, is_one_row ? 1 : 2 + (calls.count > 0));
    if (is_one_row && !timeline && spare > 0) {
        /* Play stays under the pointer when Restart comes. */
        int late = shows(scene, CONTROL_STEPS) ? 0 : width_of(ui, &run) - ui_button_width(ui, run.items);
        card.x += MIN(spare, (spare + late) / 2);
        card.width -= spare;
    }
    Layout rows = rows_on_card(ui, card);
    Layout lowest = ui_row(ui, layout_last(&rows, ui->size.control), GAP_NONE);
    Rect place = is_one_row ? layout_next(&lowest, width_of(ui, &run)) : lowest.rest;
    int first_at_right = run.count;
    if (!is_one_row && pace.count && width_of(ui, &run) + width_of(ui, &others) - width_of(ui, &pace) <= room) {
        add_other_buttons(&run);
        others = pace;
    }
    ui_button_row(ui, place, run.items, run.count, first_at_right);
    if (calls.count)
        ui_button_row(ui, layout_last(&rows, ui->size.control), calls.items, calls.count, calls.count);
    draw_timeline_row(scene, ui, is_one_row ? lowest.rest : layout_next(&rows, ui->size.control), &others);
}

void draw_controls(const Scene *scene, Layout *column)
{
    Ui *ui = column->ui;
    if (!scene->editor) {
        draw_run_controls(scene, column);
        return;
    }
    Layout rows = rows_on_card(ui, take_rows(column, 2));
    draw_tools(scene, ui, layout_next(&rows, ui->size.control));
    draw_edit_buttons(scene, ui, layout_next(&rows, ui->size.control));
}

typedef ARRAY(KeyHelp) HelpRows;

static HelpRows help_rows(const Scene *scene, Ui *ui, const KeyHelp *hosts, int count)
{
    Arena *arena = ui->arena;
    bool runs = scene->offers.running;
    const struct {
        KeyHelp row;
        bool applies;
    } own[] = {
        {{N_("Space"), N_("play or pause")}, runs},
        {{"Shift", N_("ten times as fast: hold it, or tap it")}, runs},
        {{"+  −", N_("faster, slower")}, runs},
        {{"→  ←", N_("one step forward, one step back")}, runs},
        {{"↓  ↑", N_("step over a call, step out of it")}, scene->facts.has_calls},
        {{"R  End", N_("restart, go to the end")}, runs},
        {{N_("Click a line's number"), N_("set or clear a breakpoint")}, runs},
        {{"C", N_("show the C beside the source")}, runs},
        {{"G", N_("show the goal beside the world")}, scene->offers.look && scene_goal(scene)},
        {{"P", N_("choose the procedure to run")}, scene->setup->entries.count > 0},
        {{"Z  X  F", N_("zoom in, zoom out, whole world")}, true},
        {{N_("Wheel, drag"), N_("zoom and move the world; scroll the code")}, true},
        {{"E  T", N_("edit the world, change the tool")}, scene->offers.world_editing},
        {{"Ctrl+Z  Ctrl+S", N_("undo, save")}, scene->offers.world_saving},
        {{"Tab  Enter", N_("go to the next button, press it")}, true},
        {{"Ctrl +  Ctrl −  F11", N_("larger text, smaller text, full screen")}, true},
        {{"H  F1", N_("this help")}, true},
    };
    static const KeyHelp for_fingers[] = {
        {N_("Hold a button"), N_("see what it is for")},
        {N_("Hold a word"), N_("select, copy and paste")},
        {N_("Hold the world, then drag"), N_("move it while you edit it")},
    };
    HelpRows rows = {0};
    for (int i = 0; ui->for_fingers && i < COUNT_OF(for_fingers); i++)
        ARRAY_PUSH(arena, rows, for_fingers[i]);
    for (int i = 0; i < count; i++)
        ARRAY_PUSH(arena, rows, hosts[i]);
    for (int i = 0; i < COUNT_OF(own); i++)
        if (own[i].applies)
            ARRAY_PUSH(arena, rows, own[i].row);
    return rows;
}

void draw_keys(const Scene *scene, Layout *list, const KeyHelp *hosts, int count)
{
    Ui *ui = list->ui;
    HelpRows rows = help_rows(scene, ui, hosts, count);
    for (int i = 0; i < rows.count; i++) {
        Layout row = ui_row(ui, layout_next(list, ui->size.line + ui->size.tight_gap), GAP_NONE);
        canvas_rounded(&ui->canvas, row.rest, scaled(ui, 6), i % 2 ? WHITE : 0xF3F6FA);
        layout_space(&row, GAP_NORMAL);
        Rect keys = layout_next(&row, layout_share(&row, 0.36));
        ui_label(ui, keys, ui_bold(ui, 15, DEEP_BLUE), ALIGN_LEFT, _(rows.items[i].keys));
        ui_label(ui, row.rest, ui_pen(ui, 15, INK), ALIGN_LEFT, _(rows.items[i].meaning));
    }
}

static void draw_help(const Scene *scene, Ui *ui, Handler cancel)
{
    static const KeyHelp closing = {"Esc", N_("close the window")};
    int height = help_rows(scene, ui, &closing, 1).count * (ui->size.line + ui->size.tight_gap);
    Layout column = ui_dialog_begin(ui, ui->size.dialog + ui->size.side, _("Keys and mouse"), cancel);
    Rect view = layout_next(&column, MIN(height, column.rest.height - column.gap - ui->size.control));
    Layout foot = ui_row(ui, layout_next(&column, ui->size.control), GAP_TIGHT);
    layout_last_button(&foot, &(Button){.label = N_("Close"), .handler = cancel, BUTTON_PRIMARY, .key = SDLK_h});
    ui_shortcut(ui, SDLK_F1, false, cancel);
    Layout list = ui_list_begin(ui, view, GAP_NONE, &scene->viewport->overlay_scroll);
    draw_keys(scene, &list, &closing, 1);
    ui_list_end(&list, &scene->viewport->overlay_scroll);
    ui_dialog_end(&column);
}

static void draw_entries(const Scene *scene, Ui *ui, Handler cancel)
{
    enum { COLUMNS = 3 };
    int count = scene->setup->entries.count;
    int rows = (count + COLUMNS - 1) / COLUMNS;
    Layout column = ui_dialog_begin(ui, ui->size.dialog + ui->size.pane, _("Which procedure should run?"), cancel);
    Rect view = layout_next(&column, layout_span(&column, rows, ui->size.control));
    Layout list = ui_list_begin(ui, view, GAP_NORMAL, &scene->viewport->overlay_scroll);
    for (int i = 0; i < count; i++)
        ui_button(ui, layout_cell(&list, i, COLUMNS, ui->size.control),
                  &(Button){.text = scene->setup->entries.items[i], .handler = scene_handler(scene, DO_RUN_ENTRY, i)});
    ui_list_end(&list, &scene->viewport->overlay_scroll);
    ui_shortcut(ui, SDLK_p, false, cancel);
    ui_dialog_end(&column);
}

void draw_overlay(const Scene *scene, Ui *ui)
{
    Handler cancel = scene_handler(scene, DO_CANCEL, 0);
    switch (scene->overlay) {
    case OVERLAY_NONE: break;
    case OVERLAY_HELP: draw_help(scene, ui, cancel); break;
    case OVERLAY_ENTRIES: draw_entries(scene, ui, cancel); break;
    }
}
