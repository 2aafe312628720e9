#include "tools/studio/text/pane_menu.h"

#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "tools/studio/text/notice.h"

static void run(void *target, int key, int value)
{
    (void)value;
    pane_listen(target, &(Event){EVENT_KEY, key, .ctrl = true});
}

void pane_menu_draw(TextPane *pane, Ui *ui)
{
    if (!pane->menu_is_open || !ui_has_focus(ui, pane))
        return;
    bool nothing_selected = pane->document->anchor == pane->document->cursor;
    Button items[] = {{.label = N_("Cut (Ctrl+X)"), .handler = {run, pane, SDLK_x, 0}, .disabled = nothing_selected},
                      {.label = N_("Copy (Ctrl+C)"), .handler = {run, pane, SDLK_c, 0}, .disabled = nothing_selected},
                      {.label = N_("Paste (Ctrl+V)"), .handler = {run, pane, SDLK_v, 0}},
                      {.label = N_("Select all (Ctrl+A)"), .handler = {run, pane, SDLK_a, 0}}};
    int margin = scaled(ui, 5);
    int step = scaled(ui, BUTTON_HEIGHT);
    Rect menu = {.height = COUNT_OF(items) * step + margin};
    for (int i = 0; i < COUNT_OF(items); i++)
        menu.width = MAX(menu.width, ui_button_width(ui, &items[i]) + 2 * margin);
    menu.x = MIN((int)pane->drag_at.x, ui->canvas.width - menu.width);
    menu.y = MIN((int)pane->drag_at.y, ui->canvas.height - menu.height);
    /* A click anywhere else is a key that does nothing but close it. */
    ui_add_zone(ui, (Zone){ZONE_BUTTON, ui->canvas.clip, .handler = {run, pane, SDLK_UNKNOWN, 0}});
    popup_draw(ui, menu);
    for (int i = 0; i < COUNT_OF(items); i++)
        ui_button(ui, (Rect){menu.x + margin, menu.y + margin + i * step, menu.width - 2 * margin, step - margin},
                  &items[i]);
}
