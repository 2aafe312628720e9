/* The zones of a pass: noting them, and finding them again. */
#include "runtime/view/kit/ui.h"

#include <string.h>

bool handler_equal(Handler one, Handler other)
{
    return one.run == other.run && one.target == other.target && one.command == other.command &&
           one.value == other.value;
}

void handler_run(Handler handler)
{
    if (handler.run)
        handler.run(handler.target, handler.command, handler.value);
}

Rect ui_clip(Ui *ui, Rect rect)
{
    Rect before = ui->canvas.clip;
    ui->canvas.clip = rect_overlap(before, rect);
    return before;
}

void ui_add_zone(Ui *ui, Zone zone)
{
    zone.shown = rect_overlap(zone.rect, ui->canvas.clip);
    ARRAY_PUSH(ui->arena, ui->zones, zone);
}

void ui_area(Ui *ui, Rect rect, Area area)
{
    ui_add_zone(ui, (Zone){ZONE_AREA, rect, .area = area, .handler.target = area.target});
}

void ui_shortcut(Ui *ui, SDL_Keycode key, bool ctrl, Handler handler)
{
    ui_add_zone(ui, (Zone){ZONE_SHORTCUT, .handler = handler, .key = key, .ctrl = ctrl});
}

void ui_repeating_shortcut(Ui *ui, SDL_Keycode key, Handler handler)
{
    ui_add_zone(ui, (Zone){ZONE_SHORTCUT, .handler = handler, .key = key, .repeats = true});
}

void ui_listen(Ui *ui, Listener *listener, void *target)
{
    ui_add_zone(ui, (Zone){ZONE_LISTENER, .area = {.listener = listener, .target = target}});
}

bool ui_hovers(const Ui *ui, Rect rect)
{
    bool under_dialog = ui->had_dialog && ui->first_live == 0;
    return ui->has_pointer && !under_dialog && rect_contains(rect_overlap(rect, ui->canvas.clip), ui->pointer);
}

void ui_focus_button(Ui *ui, Handler handler)
{
    ui->focus = handler;
    ui->focus_moved = true;
}

void ui_focus(Ui *ui, void *target)
{
    ui_focus_button(ui, (Handler){.target = target});
}

bool ui_has_focus(const Ui *ui, const void *target)
{
    return !ui->focus.run && ui->focus.target == target;
}

const Zone *ui_focused(const Ui *ui)
{
    for (int i = ui->first_live; i < ui->zones.count; i++)
        if (ui->zones.items[i].area.focus != FOCUS_NEVER && handler_equal(ui->zones.items[i].handler, ui->focus))
            return &ui->zones.items[i];
    return NULL;
}

const Zone *ui_zone_at(const Ui *ui, Spot spot)
{
    for (int i = ui->zones.count - 1; i >= ui->first_live; i--)
        if (ui->zones.items[i].kind != ZONE_WORDS && rect_contains(ui->zones.items[i].shown, spot))
            return &ui->zones.items[i];
    return NULL;
}

const Zone *ui_zone_named(const Ui *ui, const char *name)
{
    for (int i = ui->first_live; i < ui->zones.count; i++) {
        const Zone *zone = &ui->zones.items[i];
        if (zone->area.name && !zone->disabled && strcmp(zone->area.name, name) == 0)
            return zone;
    }
    return NULL;
}
