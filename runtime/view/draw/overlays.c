/* What covers the scene for a while: the help, and the list of procedures. */
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "runtime/view/draw/scene.h"

enum { HELP_ROW = 28 };

typedef ARRAY(KeyHelp) HelpRows;

static HelpRows help_rows(const Scene *scene, Arena *arena)
{
    bool runs = scene->offers.running;
    const struct {
        KeyHelp row;
        bool applies;
    } own[] = {
        {{N_("Space"), N_("play or pause")}, runs},
        {{"Shift", N_("ten times as fast: hold it, or tap it")}, runs},
        {{"+  −", N_("faster, slower")}, runs},
        {{"→  ←", N_("one step forward, one step back")}, runs},
        {{"↓  ↑", N_("step over a call, step out of it")}, scene->has_calls},
        {{"R  End", N_("restart, go to the end")}, runs},
        {{N_("Click a line's number"), N_("set or clear a breakpoint")}, runs},
        {{"C", N_("show the C beside the source")}, runs},
        {{"P", N_("choose the procedure to run")}, scene->setup->entries.count > 0},
        {{"Z  X  F", N_("zoom in, zoom out, whole world")}, true},
        {{N_("Wheel, drag"), N_("zoom and move the world; scroll the code")}, true},
        {{"E  T", N_("edit the world, change the tool")}, scene->offers.world_editing},
        {{"Ctrl+Z  Ctrl+S", N_("undo, save")}, scene->offers.world_saving},
        {{"Tab  Enter", N_("go to the next button, press it")}, true},
        {{"Ctrl +  Ctrl −  F11", N_("larger text, smaller text, full screen")}, true},
        {{"H  F1", N_("this help")}, true},
    };
    HelpRows rows = {0};
    for (int i = 0; i < scene->more_help_count; i++)
        ARRAY_PUSH(arena, rows, scene->more_help[i]);
    for (int i = 0; i < COUNT_OF(own); i++)
        if (own[i].applies)
            ARRAY_PUSH(arena, rows, own[i].row);
    return rows;
}

static void draw_help(Scene *scene, Ui *ui, Handler cancel)
{
    HelpRows rows = help_rows(scene, ui->arena);
    Rect room = ui_dialog(ui, 760, HELP_ROW * rows.count + BUTTON_HEIGHT + 2 * GAP, _("Keys and mouse"), cancel);
    Rect foot = cut_bottom(&room, scaled(ui, BUTTON_HEIGHT));
    cut_bottom(&room, scaled(ui, GAP));
    ui_button_right(ui, &foot, &(Button){.label = N_("Close"), .handler = cancel, BUTTON_PRIMARY, .key = SDLK_h});
    ui_shortcut(ui, SDLK_F1, false, cancel);
    Rect list = ui_scroll_begin(ui, room, &scene->overlay_scroll);
    for (int i = 0; i < rows.count; i++) {
        Rect row = cut_top(&list, scaled(ui, HELP_ROW));
        canvas_rounded(&ui->canvas, row, scaled(ui, 6), i % 2 ? WHITE : 0xF3F6FA);
        cut_left(&row, scaled(ui, GAP));
        ui_label(ui, cut_left(&row, row.width * 36 / 100), ui_bold(ui, 15, DEEP_BLUE), ALIGN_LEFT,
                 _(rows.items[i].keys));
        ui_label(ui, row, ui_pen(ui, 15, INK), ALIGN_LEFT, _(rows.items[i].meaning));
    }
    ui_scroll_end(ui, &scene->overlay_scroll, list);
}

static void draw_entries(Scene *scene, Ui *ui, Handler cancel)
{
    enum { COLUMNS = 3, ROW_HEIGHT = 46 };
    int count = scene->setup->entries.count;
    int rows = (count + COLUMNS - 1) / COLUMNS;
    Rect room = ui_dialog(ui, 860, ROW_HEIGHT * MIN(rows, 100) + 4, _("Which procedure should run?"), cancel);
    Rect list = ui_scroll_begin(ui, room, &scene->overlay_scroll);
    Rect row = {0};
    for (int i = 0; i < count; i++) {
        row = i % COLUMNS ? row : cut_top(&list, scaled(ui, ROW_HEIGHT));
        ui_button(ui, rect_inset(cut_left(&row, list.width / COLUMNS), scaled(ui, 4)),
                  &(Button){.text = scene->setup->entries.items[i], .handler = scene_handler(scene, DO_RUN_ENTRY, i)});
    }
    ui_scroll_end(ui, &scene->overlay_scroll, list);
    ui_shortcut(ui, SDLK_p, false, cancel);
}

void draw_overlay(Scene *scene, Ui *ui)
{
    Handler cancel = scene_handler(scene, DO_CANCEL, 0);
    switch (scene->overlay) {
    case OVERLAY_NONE: break;
    case OVERLAY_HELP: draw_help(scene, ui, cancel); break;
    case OVERLAY_ENTRIES: draw_entries(scene, ui, cancel); break;
    }
}
