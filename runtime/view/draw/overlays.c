/* What covers the scene for a while: the help, and the list of procedures. */
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "runtime/view/draw/scene.h"

static const KeyHelp help[] = {
    {N_("Space"), N_("play or pause")},
    {"Shift", N_("ten times as fast: hold it, or tap it")},
    {"+  −", N_("faster, slower")},
    {"→  ←", N_("one step forward, one step back")},
    {"↓  ↑", N_("step over a call, step out of it")},
    {"R  End", N_("restart, go to the end")},
    {N_("Click a line's number"), N_("set or clear a breakpoint")},
    {"C", N_("show the C beside the source")},
    {"P", N_("choose the procedure to run")},
    {"Z  X  F", N_("zoom in, zoom out, whole world")},
    {N_("Wheel, drag"), N_("zoom and move the world; scroll the code")},
    {"E  T", N_("edit the world, change the tool")},
    {"Ctrl+Z  Ctrl+S", N_("undo, save")},
    {"Tab  Enter", N_("go to the next button, press it")},
    {"Ctrl +  Ctrl −  F11", N_("larger text, smaller text, full screen")},
    {"H  Esc", N_("this help, close")},
};

enum { HELP_ROW = 28 };

static void draw_help_rows(Ui *ui, Rect *list, const KeyHelp *rows, int count)
{
    for (int i = 0; i < count; i++) {
        Rect row = cut_top(list, scaled(ui, HELP_ROW));
        canvas_rounded(&ui->canvas, row, scaled(ui, 6), i % 2 ? WHITE : 0xF3F6FA);
        cut_left(&row, scaled(ui, GAP));
        ui_label(ui, cut_left(&row, row.width * 36 / 100), ui_bold(ui, 15, DEEP_BLUE), ALIGN_LEFT, _(rows[i].keys));
        ui_label(ui, row, ui_pen(ui, 15, INK), ALIGN_LEFT, _(rows[i].meaning));
    }
}

static void draw_help(Scene *scene, Ui *ui, Handler cancel)
{
    int rows = COUNT_OF(help) + scene->more_help_count;
    Rect room = ui_dialog(ui, 760, HELP_ROW * rows + BUTTON_HEIGHT + 2 * GAP, _("Keys and mouse"), cancel);
    Rect foot = cut_bottom(&room, scaled(ui, BUTTON_HEIGHT));
    cut_bottom(&room, scaled(ui, GAP));
    Rect list = ui_scroll_begin(ui, room, &scene->overlay_scroll);
    draw_help_rows(ui, &list, scene->more_help, scene->more_help_count);
    draw_help_rows(ui, &list, help, COUNT_OF(help));
    ui_scroll_end(ui, &scene->overlay_scroll, list);
    ui_button_right(ui, &foot, &(Button){.label = N_("Close"), .handler = cancel, BUTTON_PRIMARY, .key = SDLK_h});
    ui_shortcut(ui, SDLK_F1, false, cancel);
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
