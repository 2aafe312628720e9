#include "runtime/view/kit/focus.h"

#include "runtime/base/min_max.h"

#include <math.h>

/* Of several zones that do the same, only the first can be told to have the focus. */
static bool can_take_focus(const Ui *ui, const Zone *zone)
{
    if (zone->area.focus == FOCUS_NEVER || zone->disabled)
        return false;
    for (const Zone *earlier = ui->zones.items + ui->first_live; earlier < zone; earlier++)
        if (earlier->area.focus != FOCUS_NEVER && handler_equal(earlier->handler, zone->handler))
            return false;
    return true;
}

/* In the order of drawing, round and round. */
static void move_in_order(Ui *ui, int direction)
{
    const Zone *live = ui->zones.items + ui->first_live;
    int count = ui->zones.count - ui->first_live;
    const Zone *from = ui_focused(ui);
    for (int i = 0; i < count && !from; i++)
        if (live[i].area.focus == FOCUS_TYPING && handler_equal(live[i].handler, ui->focus_left))
            from = &live[i];
    int at = from ? (int)(from - live) : direction > 0 ? -1 : count;
    for (int tried = 0; tried < count; tried++) {
        at = (at + direction + count) % count;
        if (can_take_focus(ui, &live[at])) {
            ui_focus_button(ui, live[at].handler);
            return;
        }
    }
}

static int gap_between(int start, int length, int other_start, int other_length)
{
    return MAX(0, MAX(other_start - start - length, start - other_start - other_length));
}

/* To the nearest button that lies that way, and best one that is in line. It leaves a scrolling area only at its end,
 * and enters one only where it shows. */
static void move_toward(Ui *ui, const Zone *start, Spot way)
{
    enum { ASIDE_COST = 4, LEAVING_COST = 10000 };
    Rect from = start->rect;
    double least = INFINITY;
    for (int i = ui->first_live; i < ui->zones.count; i++) {
        const Zone *zone = &ui->zones.items[i];
        Rect to = zone->rect;
        Spot apart = {rect_centre(to).x - rect_centre(from).x, rect_centre(to).y - rect_centre(from).y};
        double ahead = apart.x * way.x + apart.y * way.y;
        int aside = way.x != 0 ? gap_between(from.y, from.height, to.y, to.height)
                               : gap_between(from.x, from.width, to.x, to.width);
        double cost = ahead + ASIDE_COST * aside + length_of(apart.x, apart.y) / 100;
        if (zone->scroll != start->scroll)
            cost += zone->shown.width > 0 && zone->shown.height > 0 ? LEAVING_COST : INFINITY;
        bool beyond = 2 * ahead >= (way.x != 0 ? from.width : from.height);
        if (zone->kind == ZONE_BUTTON && beyond && cost < least && can_take_focus(ui, zone)) {
            least = cost;
            ui_focus_button(ui, zone->handler);
        }
    }
}

bool focus_take_key(Ui *ui, const Event *event)
{
    const Zone *zone = ui_focused(ui);
    SDL_Keycode key = event->key;
    Spot way = {(key == SDLK_RIGHT) - (key == SDLK_LEFT), (key == SDLK_DOWN) - (key == SDLK_UP)};
    bool on_button = zone && zone->kind == ZONE_BUTTON;
    if (event->alt || (event->ctrl && key != SDLK_TAB))
        return false;
    if (key == SDLK_TAB) {
        move_in_order(ui, event->shift ? -1 : 1);
    } else if (key == SDLK_ESCAPE && zone && ui->first_live == 0) {
        ui->focus_left = ui->focus;
        ui_focus(ui, NULL);
    } else if (on_button && (way.x != 0 || way.y != 0)) {
        move_toward(ui, zone, way);
    } else if (on_button && (key == SDLK_RETURN || key == SDLK_SPACE)) {
        if (!zone->disabled && !event->repeat)
            handler_run(zone->handler);
    } else {
        return false;
    }
    return true;
}

void focus_follow_dialog(Ui *ui)
{
    bool has_dialog = ui->first_live > 0;
    Handler before = ui->focus;
    if (has_dialog && !ui->had_dialog)
        ui->focus_under_dialog = ui->focus;
    if (has_dialog && !ui_focused(ui))
        move_in_order(ui, 1);
    else if (ui->had_dialog && !ui_focused(ui))
        ui->focus = ui->focus_under_dialog;
    ui->again |= has_dialog != ui->had_dialog || !handler_equal(before, ui->focus);
    ui->had_dialog = has_dialog;
}
