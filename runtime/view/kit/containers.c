/* Widgets that hold others: a scrolling area, and dialogs. */
#include "runtime/base/min_max.h"
#include "runtime/view/kit/widgets.h"

enum { ENDLESS = 1 << 28, BAR_ROOM = 12, DIALOG_MARGIN = 22 };

static int furthest(const Scroll *scroll)
{
    return MAX(0, scroll->height - scroll->view.height);
}

static int offset_after_key(const Scroll *scroll, SDL_Keycode key)
{
    switch (key) {
    case SDLK_UP: return MAX(0, scroll->offset - scroll->step);
    case SDLK_DOWN: return scroll->offset + scroll->step;
    case SDLK_PAGEUP: return MAX(0, scroll->offset - scroll->view.height + scroll->step);
    case SDLK_PAGEDOWN: return scroll->offset + MAX(0, scroll->view.height - scroll->step);
    case SDLK_HOME: return 0;
    case SDLK_END: return furthest(scroll);
    default: return -1;
    }
}

static bool on_scroll_event(void *target, const Event *event)
{
    Scroll *scroll = target;
    Rect view = scroll->view;
    if (event->kind == EVENT_PRESS)
        scroll->bar_is_held = event->at.x >= view.x + view.width - scroll->step / 3.0;
    int offset = -1;
    if (event->kind == EVENT_KEY)
        offset = offset_after_key(scroll, event->key);
    else if (event->kind == EVENT_WHEEL)
        offset = MAX(0, scroll->offset - (int)(event->by.y * scroll->step));
    else if ((event->kind == EVENT_PRESS || event->kind == EVENT_DRAG) && scroll->bar_is_held)
        offset = MAX(0, (int)((event->at.y - view.y) / MAX(1, view.height) * scroll->height) - view.height / 2);
    if (offset >= 0)
        scroll->offset = MIN(offset, furthest(scroll));
    return offset >= 0 && furthest(scroll) > 0;
}

Rect ui_scroll_begin(Ui *ui, Rect view, Scroll *scroll)
{
    scroll->view = view;
    scroll->step = scaled(ui, 54);
    scroll->first_zone = ui->zones.count;
    ui_area(ui, view, (Area){"scroll", on_scroll_event, .target = scroll});
    scroll->outer_clip = ui_clip(ui, view);
    return (Rect){view.x, view.y - scroll->offset, MAX(0, view.width - scaled(ui, BAR_ROOM)), ENDLESS};
}

void ui_scroll_bar(Ui *ui, Rect view, double start, double share)
{
    int least = scaled(ui, 20);
    Rect bar = {view.x + view.width - scaled(ui, 7), view.y + (int)(start * (view.height - least)), scaled(ui, 6),
                least + (int)(share * (view.height - least))};
    canvas_rounded(&ui->canvas, bar, bar.width, FAINT);
}

void ui_scroll_end(Ui *ui, Scroll *scroll, Rect rest)
{
    Rect view = scroll->view;
    int offset = scroll->offset;
    scroll->height = rest.y + offset - view.y;
    bool has_buttons = false;
    for (int i = scroll->first_zone + 1; i < ui->zones.count; i++) {
        Zone *zone = &ui->zones.items[i];
        zone->scroll = zone->scroll ? zone->scroll : scroll;
        has_buttons |= zone->area.focus != FOCUS_NEVER;
        if (ui->focus_moved && zone->area.focus != FOCUS_NEVER && handler_equal(zone->handler, ui->focus)) {
            int top = zone->rect.y + offset - view.y;
            int margin = scaled(ui, 3 * GAP);
            scroll->offset = MIN(MAX(offset, top + zone->rect.height + margin - view.height), top - margin);
        }
    }
    scroll->offset = MAX(0, MIN(scroll->offset, furthest(scroll)));
    ui->again |= scroll->offset != offset;
    if (furthest(scroll) > 0) {
        ui->zones.items[scroll->first_zone].area.focus = has_buttons ? FOCUS_NEVER : FOCUS_BY_KEYS;
        ui_scroll_bar(ui, view, (double)scroll->offset / scroll->height, (double)view.height / scroll->height);
    }
    ui->canvas.clip = scroll->outer_clip;
}

static int dialog_width(const Ui *ui, int width)
{
    return MAX(0, MIN(width, ui->canvas.width - 2 * scaled(ui, DIALOG_MARGIN + GAP)));
}

/* For a room that is measured in pixels. */
static Rect open_dialog(Ui *ui, int width, int height, const char *heading, Handler cancel)
{
    Rect screen = ui->canvas.clip = (Rect){0, 0, ui->canvas.width, ui->canvas.height};
    canvas_fill(&ui->canvas, screen, faded(INK, 0.55));
    ui_add_zone(ui, (Zone){.kind = ZONE_WORDS}); /* so that first_live is never 0 */
    ui->first_live = ui->zones.count;
    ui_add_zone(ui, (Zone){ZONE_BUTTON, screen, .handler = cancel, .key = SDLK_ESCAPE});

    Pen pen = ui_bold(ui, TEXT_HEADING, INK);
    int margin = scaled(ui, DIALOG_MARGIN);
    width = dialog_width(ui, width);
    height += ui_paragraph_height(pen, width, heading) + scaled(ui, 14) + 2 * margin;
    height = MIN(height, screen.height - 2 * scaled(ui, GAP));
    width += 2 * margin;
    Rect sheet = {(screen.width - width) / 2, (screen.height - height) / 2, width, MAX(0, height)};
    canvas_rounded(&ui->canvas, sheet, scaled(ui, 18), WHITE);
    ui_add_zone(ui, (Zone){ZONE_AREA, sheet, .area.name = "dialog", .words = heading});
    Rect room = rect_inset(sheet, margin);
    ui_paragraph(ui, &room, pen, heading);
    cut_top(&room, scaled(ui, 14));
    return room;
}

Rect ui_dialog(Ui *ui, int width, int height, const char *heading, Handler cancel)
{
    return open_dialog(ui, scaled(ui, width), scaled(ui, height), heading, cancel);
}

void ui_question(Ui *ui, const char *heading, const char *text, Button *answers, int count, Handler cancel)
{
    Pen pen = ui_pen(ui, TEXT_NORMAL, INK);
    int width = dialog_width(ui, MAX(scaled(ui, 540), ui_row_width(ui, answers, count)));
    int words = text ? ui_paragraph_height(pen, width, text) + scaled(ui, 2 * GAP) : 0;
    Rect room = open_dialog(ui, width, words + scaled(ui, BUTTON_HEIGHT), heading, cancel);
    ui_button_row(ui, cut_bottom(&room, scaled(ui, BUTTON_HEIGHT)), answers, count, 0);
    if (text)
        ui_paragraph(ui, &room, pen, text);
}
