/* Runs a screen's passes, notes its zones, moves the focus among them, and hands events to them. */
#include "runtime/view/kit/kit.h"

#include <math.h>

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

/* In the order of drawing, round and round. Returns false if the focus goes on to the browser instead. */
static bool move_in_order(Ui *ui, int direction)
{
    const Zone *live = ui->zones.items + ui->first_live;
    int count = ui->zones.count - ui->first_live;
    const Zone *from = ui_focused(ui);
    for (int i = 0; i < count && !from; i++)
        if (live[i].area.focus == FOCUS_TYPING && handler_equal(live[i].handler, ui->focus_left))
            from = &live[i];
    int outside = direction > 0 ? -1 : count;
    int at = from ? (int)(from - live) : outside;
    for (int tried = 0; tried < count; tried++) {
        at += direction;
        if ((at < 0 || at == count) && ui->in_browser && ui->first_live == 0) {
            ui->focus = ui->focus_left = (Handler){0};
            return false;
        }
        at = (at + count) % count;
        if (can_take_focus(ui, &live[at])) {
            ui_focus_button(ui, live[at].handler);
            break;
        }
    }
    return true;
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

/* Returns whether the key was one that moves the focus, or presses the button that has it. */
static bool focus_take_key(Ui *ui, const Event *event)
{
    const Zone *zone = ui_focused(ui);
    SDL_Keycode key = event->key;
    Spot way = {(key == SDLK_RIGHT) - (key == SDLK_LEFT), (key == SDLK_DOWN) - (key == SDLK_UP)};
    bool on_button = zone && zone->kind == ZONE_BUTTON;
    if (event->alt || (event->ctrl && key != SDLK_TAB))
        return false;
    if (key == SDLK_TAB)
        return move_in_order(ui, event->shift ? -1 : 1);
    if (key == SDLK_ESCAPE && zone && ui->first_live == 0) {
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

/* After a pass: takes the focus into a dialog that has opened, and back out of one that has closed. */
static void focus_follow_dialog(Ui *ui)
{
    bool has_dialog = ui->first_live > 0;
    Handler before = ui->focus;
    if (has_dialog && !ui->had_dialog)
        ui->focus_under_dialog = ui->focus;
    if (has_dialog && !ui_focused(ui))
        move_in_order(ui, 1);
    else if (ui->had_dialog && !ui_focused(ui))
        ui->focus = ui->focus_under_dialog;
    if (has_dialog != ui->had_dialog || !handler_equal(before, ui->focus))
        ui->again = true;
    ui->had_dialog = has_dialog;
}

enum { SMALLEST_TEXT_SIZE = -2, MOST_PASSES = 4 };
enum { FINGERTIP = 44, LEAST_WIDTH = 800, LEAST_HEIGHT = 520, LEAST_NARROW_HEIGHT = 900 };
static const double TEXT_SIZE_STEP = 1.125;

static const Sizes for_a_mouse = {
    .tight_gap = 5,
    .gap = 10,
    .wide_gap = 20,
    .line = 22,
    .control = 38,
    .item = 44,
    .card = 84,
    .picture = 170,
    .side = 190,
    .pane = 330,
    .dialog = 540,
    .page = 960,
    .narrow = 800,
};

static void scale_sizes(Ui *ui)
{
    Sizes *size = &ui->size;
    *size = for_a_mouse;
    if (ui->for_fingers) {
        size->control = size->target = FINGERTIP;
        size->item = FINGERTIP + size->tight_gap;
        size->narrow = size->page;
    }
    int *const lengths[] = {&size->tight_gap, &size->gap,  &size->wide_gap, &size->line,  &size->control,
                            &size->item,      &size->card, &size->picture,  &size->side,  &size->pane,
                            &size->dialog,    &size->page, &size->narrow,   &size->target};
    for (int i = 0; i < COUNT_OF(lengths); i++)
        *lengths[i] = scaled(ui, *lengths[i]);
}

static double scale_to_fit(const Ui *ui, double width, double height)
{
    return MIN(ui->canvas.width / width, ui->canvas.height / height);
}

/* Things grow with the window and with the screen's density, but never so far that they no longer fit. In a browser
 * they keep the size that its zoom gives them, and the page scrolls instead. */
static double scale_at(const Ui *ui, int text_size)
{
    double usual = MAX(MAX(1, ui->density), floor(4 * scale_to_fit(ui, 1280, 660)) / 4);
    usual = MIN(usual, scale_to_fit(ui, 1000, 620));
    double largest = scale_to_fit(ui, LEAST_WIDTH, LEAST_HEIGHT);
    if (ui->in_browser) {
        usual = ui->density;
        largest = MAX(usual, (double)ui->canvas.width / LEAST_WIDTH);
    }
    double least = ui->for_fingers ? MAX(1, ui->density) : 0.75;
    return MAX(least, MIN(usual * pow(TEXT_SIZE_STEP, text_size), largest));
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
    scale_sizes(ui);
    ui->bar_colour = NAVY;
    ui->title = NULL;
    ui->dialogs = 0;
    ui->again = false;
    ui->shows_run = false;
}

static int hidden_height(const Ui *ui)
{
    return ui->page.height - ui->canvas.height;
}

static void place_page(Ui *ui)
{
    int least = scaled(ui, ui->canvas.width < ui->size.narrow ? LEAST_NARROW_HEIGHT : LEAST_HEIGHT);
    ui->page = (Rect){.width = ui->canvas.width, MAX(least, ui->canvas.height)};
    ui->page_offset = MAX(0, MIN(ui->page_offset, hidden_height(ui)));
    ui->page.y = -ui->page_offset;
}

/* After a pass: shows what has the focus, with any message under it; and if that is too high, the caret. */
static void page_follow_focus(Ui *ui)
{
    const Zone *focused = ui_focused(ui);
    if (!focused || ui->page_roams || ui->first_live > 0)
        return;
    Rect rect = focused->rect;
    int top = ui_is_typing(ui) ? MAX(rect.y, ui->typed.caret.y) : rect.y;
    int by = MAX(0, rect.y + rect.height + ui->size.card - ui->canvas.height);
    by = MIN(by, top - ui->size.line);
    ui->page_offset = MAX(0, MIN(ui->page_offset + by, hidden_height(ui)));
    ui->again |= ui->page_offset != -ui->page.y;
}

static void draw_page_bar(const Ui *ui)
{
    double share = (double)ui->canvas.height / ui->page.height;
    int width = scaled(ui, 4);
    Rect bar = {ui->canvas.width - width, (int)(share * ui->page_offset), width, (int)(share * ui->canvas.height)};
    canvas_rounded(&ui->canvas, bar, width, SOFT_INK);
}

static bool scroll_page(Ui *ui, const Event *wheel)
{
    ui->page_roams = true;
    ui->page_offset -= (int)lround(wheel_pixels(wheel, ui->size.item));
    return hidden_height(ui) > 0 && ui->page_offset >= 0 && ui->page_offset <= hidden_height(ui);
}

static void draw_tip(const Ui *ui, const Zone *zone)
{
    Pen pen = {scaled(ui, 14), .colour = WHITE};
    Rect tip = {.width = (int)font_width(pen, zone->words) + scaled(ui, 18), scaled(ui, 28)};
    tip.x = MAX(0, MIN((int)rect_centre(zone->shown).x - tip.width / 2, ui->canvas.width - tip.width));
    tip.y = zone->shown.y - tip.height - scaled(ui, 6);
    if (tip.y < 0)
        tip.y = zone->shown.y + zone->shown.height + scaled(ui, 6);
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
    if (canvas->height != ui->canvas.height && ui_is_typing(ui)) { /* A keyboard has come or gone. */
        ui->focus_moved = true;
        ui->page_roams = false;
    }
    do {
        ui->canvas = *canvas;
        ui_begin(ui, canvas, scale_at(ui, ui->text_size));
        place_page(ui);
        ui->screen.draw(ui->screen.self, ui);
        ui->focus_moved = false;
        focus_follow_dialog(ui);
        if (!ui->again)
            page_follow_focus(ui);
    } while (ui->again && ++passes < MOST_PASSES);
    ui->canvas = *canvas;
    if (hidden_height(ui) > 0)
        draw_page_bar(ui);
    const Zone *focused = ui_focused(ui);
    const Zone *pointed = ui->has_pointer ? ui_zone_at(ui, ui->pointer) : NULL;
    if (focused && focused->area.focus == FOCUS_BY_KEYS)
        draw_ring(ui, focused->shown);
    const Zone *explained = pointed && pointed->shows_tip ? pointed : focused;
    if (explained && explained->shows_tip)
        draw_tip(ui, explained);
}

void ui_lay_out(Ui *ui)
{
    ui_draw(ui, &(Canvas){NULL, ui->canvas.width, ui->canvas.height, ui->canvas.clip});
}

static bool offer(const Zone *zone, Event event)
{
    event.rect = zone->rect;
    return zone->area.listener && zone->area.listener(zone->area.target, &event);
}

static bool offer_to_listeners(const Ui *ui, const Event *event, int first)
{
    for (int i = ui->zones.count - 1; i >= first; i--)
        if (ui->zones.items[i].kind == ZONE_LISTENER && offer(&ui->zones.items[i], *event))
            return true;
    return false;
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

static bool send_key(Ui *ui, const Event *event)
{
    const Zone *focused = ui_focused(ui);
    bool typing = ui_is_typing(ui);
    ui->page_roams = false;
    if (typing && event->keypad_digit)
        return false;
    if (focused && offer(focused, *event))
        return true;
    if (typing && is_for_typing(event))
        return false;
    if (event->kind == EVENT_KEY && (focus_take_key(ui, event) || run_shortcut(ui, event)))
        return true;
    return offer_to_listeners(ui, event, ui->first_live);
}

bool ui_is_typing(const Ui *ui)
{
    const Zone *focused = ui_focused(ui);
    return focused && focused->area.focus == FOCUS_TYPING;
}

/* While text is being typed, it only makes capitals. */
static void send_shift(const Ui *ui, const Event *event)
{
    offer_to_listeners(ui, ui_is_typing(ui) ? &(Event){.kind = EVENT_SHIFT} : event, 0);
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
    bool on_button = zone && zone->kind == ZONE_BUTTON;
    if (on_button && is_stray_click(ui, zone, event))
        return;
    ui->pressed = zone ? zone->rect : (Rect){0};
    ui->pressed_at = event->at;
    ui->page_roams = true;
    if (zone && zone->area.focus == FOCUS_TYPING)
        ui->focus = zone->handler;
    else if (ui->first_live == 0 && !(on_button && ui_is_typing(ui)))
        ui->focus = (Handler){0};
    bool acts_at_once = on_button && !zone->area.listener;
    ui->held = zone && !acts_at_once ? zone->handler : (Handler){0};
    if (acts_at_once && event->button == SDL_BUTTON_LEFT && !zone->disabled)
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
        if (ui->zones.items[i].area.listener && handler_equal(ui->zones.items[i].handler, held)) {
            offer(&ui->zones.items[i], *event);
            return;
        }
}

static bool send_to_pointed(const Ui *ui, const Event *event)
{
    for (int i = ui->zones.count - 1; i >= ui->first_live; i--)
        if (rect_contains(ui->zones.items[i].shown, event->at) && offer(&ui->zones.items[i], *event))
            return true;
    return false;
}

static bool resize_text(Ui *ui, const Event *event)
{
    SDL_Keycode key = event->kind == EVENT_KEY ? event->key : 0;
    bool larger = key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS;
    bool smaller = key == SDLK_MINUS || key == SDLK_KP_MINUS;
    if (!event->ctrl || ui->in_browser || !(larger || smaller || key == SDLK_0 || key == SDLK_KP_0))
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

bool ui_send(Ui *ui, const Event *event)
{
    if (event->kind == EVENT_PRESS || event->kind == EVENT_DRAG || event->kind == EVENT_MOVE) {
        ui->pointer = event->at;
        ui->has_pointer = true;
    }
    if (resize_text(ui, event))
        return true;
    ui_lay_out(ui);
    switch (event->kind) {
    case EVENT_KEY:
    case EVENT_TEXT: return send_key(ui, event);
    case EVENT_SELECT: return ui_is_typing(ui) && offer(ui_focused(ui), *event);
    case EVENT_PRESS: send_press(ui, event); break;
    case EVENT_DRAG:
    case EVENT_RELEASE: send_to_held(ui, event); break;
    case EVENT_MOVE: send_to_pointed(ui, event); break;
    case EVENT_WHEEL: return send_to_pointed(ui, event) || scroll_page(ui, event);
    case EVENT_SHIFT: send_shift(ui, event); break;
    case EVENT_DROP:
    case EVENT_CLOSE: offer_to_listeners(ui, event, 0); break;
    }
    return true;
}
