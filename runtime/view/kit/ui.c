/* Runs a screen's passes, and hands events to its zones. */
#include "runtime/view/kit/ui.h"

#include "runtime/base/min_max.h"
#include "runtime/view/kit/focus.h"
#include "runtime/view/kit/theme.h"

#include <math.h>
#include <string.h>

enum { SMALLEST_TEXT_SIZE = -2, MOST_PASSES = 3 };
static const double TEXT_SIZE_STEP = 1.125, SMALLEST_SCALE = 0.75;

static double scale_to_fit(const Ui *ui, double width, double height)
{
    return MIN(ui->canvas.width / width, ui->canvas.height / height);
}

/* Things grow with the window and with the screen's density, but never so far that they no longer fit. */
static double scale_at(const Ui *ui, int text_size)
{
    double usual = MAX(MAX(1, ui->density), floor(4 * scale_to_fit(ui, 1280, 660)) / 4);
    usual = MIN(usual, scale_to_fit(ui, 1000, 620));
    return MAX(SMALLEST_SCALE, MIN(usual * pow(TEXT_SIZE_STEP, text_size), scale_to_fit(ui, 800, 520)));
}

void ui_free(Ui *ui)
{
    arena_free(ui->arena);
    ui->arena = NULL;
    ui->zones.count = ui->zones.room = ui->first_live = 0;
}

void ui_begin(Ui *ui, const Canvas *canvas, double scale)
{
    ui_free(ui);
    ui->arena = arena_new();
    ui->canvas = *canvas;
    ui->scale = scale;
    ui->title = NULL;
    ui->again = false;
}

static void draw_tip(const Ui *ui, const Zone *zone)
{
    Pen pen = {scaled(ui, 14), .colour = WHITE};
    Rect tip = {.width = (int)font_width(pen, zone->words) + scaled(ui, 18), scaled(ui, 28)};
    tip.x = MAX(0, MIN((int)rect_centre(zone->shown).x - tip.width / 2, ui->canvas.width - tip.width));
    tip.y = zone->shown.y - tip.height - scaled(ui, 6);
    tip.y = tip.y >= 0 ? tip.y : zone->shown.y + zone->shown.height + scaled(ui, 6);
    canvas_rounded(&ui->canvas, tip, scaled(ui, 7), INK);
    font_centred(&ui->canvas, pen, rect_centre(tip), zone->words);
}

/* Dark beside light, so that it shows on anything. */
static void draw_ring(const Ui *ui, Rect rect)
{
    int stroke = scaled(ui, 2);
    canvas_outline(&ui->canvas, rect_inset(rect, -2 * stroke), scaled(ui, 14), 2 * stroke, YELLOW);
    canvas_outline(&ui->canvas, rect_inset(rect, -stroke), scaled(ui, 12), stroke, INK);
}

void ui_draw(Ui *ui, const Canvas *canvas)
{
    int passes = 0;
    do {
        ui->canvas = *canvas;
        ui_begin(ui, canvas, scale_at(ui, ui->text_size));
        ui->screen.draw(ui->screen.self, ui);
        ui->focus_moved = false;
        focus_follow_dialog(ui);
    } while (ui->again && ++passes < MOST_PASSES);
    ui->canvas = *canvas;
    const Zone *focused = ui_focused(ui);
    const Zone *pointed = ui->has_pointer ? ui_zone_at(ui, ui->pointer) : NULL;
    if (focused && focused->area.focus == FOCUS_BY_KEYS)
        draw_ring(ui, focused->shown);
    const Zone *explained = pointed && pointed->shows_tip ? pointed : focused;
    if (explained && explained->shows_tip)
        draw_tip(ui, explained);
}

static bool offer(const Zone *zone, Event event)
{
    event.rect = zone->rect;
    return zone->area.listener && zone->area.listener(zone->area.target, &event);
}

static void offer_to_listeners(const Ui *ui, const Event *event, int first)
{
    for (int i = ui->zones.count - 1; i >= first; i--)
        if (ui->zones.items[i].kind == ZONE_LISTENER && offer(&ui->zones.items[i], *event))
            return;
}

static bool run_shortcut(const Ui *ui, const Event *event)
{
    for (int i = ui->zones.count - 1; i >= ui->first_live && !event->alt; i--) {
        const Zone *zone = &ui->zones.items[i];
        if (zone->key && zone->key == event->key && zone->ctrl == event->ctrl && !zone->disabled) {
            if (!event->repeat || zone->repeats)
                handler_run(zone->handler);
            return true;
        }
    }
    return false;
}

/* While text is being typed, the keys that write and move in it mean nothing else. */
static bool is_for_typing(const Event *event)
{
    bool is_function_key = event->key >= SDLK_F1 && event->key <= SDLK_F12;
    return !event->ctrl && !is_function_key && event->key != SDLK_ESCAPE && event->key != SDLK_TAB &&
           event->key != SDLK_RETURN;
}

static void send_key(Ui *ui, const Event *event)
{
    const Zone *focused = ui_focused(ui);
    bool typing = focused && focused->area.focus == FOCUS_TYPING;
    if ((typing && event->keypad_digit) || (focused && offer(focused, *event)) || (typing && is_for_typing(event)))
        return;
    if (event->kind == EVENT_TEXT || !(focus_take_key(ui, event) || run_shortcut(ui, event)))
        offer_to_listeners(ui, event, ui->first_live);
}

/* While text is being typed, it only makes capitals. */
static void send_shift(const Ui *ui, const Event *event)
{
    const Zone *focused = ui_focused(ui);
    offer_to_listeners(ui, focused && focused->area.focus == FOCUS_TYPING ? &(Event){.kind = EVENT_SHIFT} : event, 0);
}

/* Children double-click, and the second click is not meant for what the first has brought up under the pointer. */
static bool is_stray_click(const Ui *ui, const Zone *zone, const Event *event)
{
    return event->clicks > 1 && rect_contains(zone->shown, ui->pressed_at) &&
           memcmp(&zone->rect, &ui->pressed, sizeof(Rect)) != 0;
}

/* A click on a button leaves the caret where it is, so that typing can go on. */
static void send_press(Ui *ui, const Event *event)
{
    const Zone *zone = ui_zone_at(ui, event->at);
    const Zone *focused = ui_focused(ui);
    bool on_button = zone && zone->kind == ZONE_BUTTON;
    if (on_button && is_stray_click(ui, zone, event))
        return;
    ui->pressed = zone ? zone->rect : (Rect){0};
    ui->pressed_at = event->at;
    if (zone && zone->area.focus == FOCUS_TYPING)
        ui->focus = zone->handler;
    else if (ui->first_live == 0 && !(on_button && focused && focused->area.focus == FOCUS_TYPING))
        ui->focus = (Handler){0};
    ui->held = zone && !on_button ? zone->handler : (Handler){0};
    if (on_button && event->button == SDL_BUTTON_LEFT && !zone->disabled)
        handler_run(zone->handler);
    else if (zone)
        offer(zone, *event);
}

static void send_to_held(Ui *ui, const Event *event)
{
    Handler held = ui->held;
    if (event->kind == EVENT_RELEASE)
        ui->held = (Handler){0};
    for (int i = ui->first_live; i < ui->zones.count && held.target; i++)
        if (ui->zones.items[i].kind == ZONE_AREA && handler_equal(ui->zones.items[i].handler, held)) {
            offer(&ui->zones.items[i], *event);
            return;
        }
}

static void send_to_pointed(const Ui *ui, const Event *event)
{
    for (int i = ui->zones.count - 1; i >= ui->first_live; i--)
        if (rect_contains(ui->zones.items[i].shown, event->at) && offer(&ui->zones.items[i], *event))
            return;
}

static bool resize_text(Ui *ui, const Event *event)
{
    SDL_Keycode key = event->kind == EVENT_KEY ? event->key : 0;
    bool larger = key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS;
    bool smaller = key == SDLK_MINUS || key == SDLK_KP_MINUS;
    if (!event->ctrl || !(larger || smaller || key == SDLK_0 || key == SDLK_KP_0))
        return false;
    ui_change_text_size(ui, larger || smaller ? larger - smaller : -ui->text_size);
    return true;
}

void ui_change_text_size(Ui *ui, int steps)
{
    /* Steps past the largest size that fits are dropped, so that the next one down always shows. */
    int size = ui->text_size;
    while (size > 0 && steps == -1 && scale_at(ui, size - 1) == scale_at(ui, size))
        size--;
    if (steps != 1 || size < 0 || scale_at(ui, size + 1) > scale_at(ui, size))
        ui->text_size = MAX(SMALLEST_TEXT_SIZE, size + steps);
}

void ui_send(Ui *ui, const Event *event)
{
    if (event->kind == EVENT_PRESS || event->kind == EVENT_DRAG || event->kind == EVENT_MOVE) {
        ui->pointer = event->at;
        ui->has_pointer = true;
    }
    if (resize_text(ui, event))
        return;
    ui_draw(ui, &(Canvas){NULL, ui->canvas.width, ui->canvas.height, ui->canvas.clip});
    switch (event->kind) {
    case EVENT_KEY:
    case EVENT_TEXT: send_key(ui, event); break;
    case EVENT_PRESS: send_press(ui, event); break;
    case EVENT_DRAG:
    case EVENT_RELEASE: send_to_held(ui, event); break;
    case EVENT_MOVE:
    case EVENT_WHEEL: send_to_pointed(ui, event); break;
    case EVENT_SHIFT: send_shift(ui, event); break;
    case EVENT_DROP:
    case EVENT_CLOSE: offer_to_listeners(ui, event, 0); break;
    }
}
