/* Turns the browser's keys, text, pointer and touches into the kit's events, and tells the page what to mirror. */
#include "runtime/os/system.h"
#include "runtime/text/text.h"
#include "runtime/view/window/os/web/window.h"

#include <ctype.h>
#include <stdlib.h>

void FROM_PAGE(page_copy)(const char *text);
void FROM_PAGE(page_ask_for_paste)(void);
void FROM_PAGE(page_mirror_typed)(const char *before, const char *selected, const char *after, int x, int y);
void FROM_PAGE(page_mirror)(MirrorRole role, int id, const char *text, const char *label, int x, int y, int width,
                            int height, bool lit, bool disabled, bool focused);

enum { HELD_SHIFT = 1, HELD_CTRL = 2, HELD_ALT = 4, HELD_ALT_GR = 8, HELD_CMD = 16, HELD_SYSTEM_KEY = 32 };

static const struct {
    const char *name;
    SDL_Keycode key;
} named_keys[] = {
    {"Enter", SDLK_RETURN},  {"Escape", SDLK_ESCAPE},     {"Backspace", SDLK_BACKSPACE}, {"Tab", SDLK_TAB},
    {"Delete", SDLK_DELETE}, {"Insert", SDLK_INSERT},     {"Home", SDLK_HOME},           {"End", SDLK_END},
    {"PageUp", SDLK_PAGEUP}, {"PageDown", SDLK_PAGEDOWN}, {"ArrowLeft", SDLK_LEFT},      {"ArrowRight", SDLK_RIGHT},
    {"ArrowUp", SDLK_UP},    {"ArrowDown", SDLK_DOWN},
};

/* When Shift went down, if nothing has come since; or 0. */
static double lone_shift_at;

static const char *pasted;

/* On Windows, Ctrl with Alt is AltGr. */
static Event event_with(EventKind kind, int held)
{
    bool ctrl = held & (HELD_CTRL | HELD_CMD);
    bool alt = held & HELD_ALT;
    if (held & HELD_ALT_GR || (ctrl && alt))
        ctrl = alt = false;
    return (Event){kind, .ctrl = ctrl, .shift = held & HELD_SHIFT, .alt = alt, .at = window_ui()->pointer};
}

/* Under another alphabet a letter is known by its place, such as "KeyA". */
static SDL_Keycode key_named(const char *name, const char *place)
{
    enum { FIRST_NOT_LATIN = 0x370 };
    for (int i = 0; i < COUNT_OF(named_keys); i++)
        if (strcmp(name, named_keys[i].name) == 0)
            return named_keys[i].key;
    if (*name == 'F' && isdigit(name[1]))
        return SDLK_F1 + (int)strtol(name + 1, NULL, 10) - 1;
    int character = unicode_next(&name, strchr(name, '\0'));
    if (character >= FIRST_NOT_LATIN && starts_with(place, "Key"))
        return tolower(place[3]);
    return *name ? SDLK_UNKNOWN : tolower(character);
}

/* It types, and pasting needs the browser's own event. Cmd with an arrow or Backspace goes by lines, as the page's
 * field knows. */
static bool is_left_to_field(const Event *key, int held)
{
    bool pastes = (key->ctrl && key->key == SDLK_v) || (key->shift && key->key == SDLK_INSERT);
    bool goes_by_lines = (key->key >= SDLK_RIGHT && key->key <= SDLK_UP) || key->key == SDLK_BACKSPACE;
    bool types = !key->ctrl && key->key >= ' ' && key->key != SDLK_DELETE && !(key->key & SDLK_SCANCODE_MASK);
    return types || pastes || (held & HELD_CMD && goes_by_lines);
}

/* Returns false to leave the key to the browser. What it then types in a text comes through input_edit(). */
FOR_PAGE bool input_key(const char *name, const char *place, int held, bool repeat)
{
    Event event = event_with(EVENT_KEY, held);
    event.key = *name ? key_named(name, place) : SDLK_UNKNOWN;
    event.repeat = repeat;
    lone_shift_at = 0;
    bool typing = ui_is_typing(window_ui());
    bool is_systems = held & HELD_SYSTEM_KEY || (held & HELD_CMD && held & HELD_ALT);
    if (event.key == SDLK_UNKNOWN || is_systems || (typing && is_left_to_field(&event, held)))
        return false;
    if (window_send(&event))
        return true;
    bool is_sign = !name[1] && !event.ctrl && !event.alt;
    return !typing && is_sign && window_send(&(Event){EVENT_TEXT, .text = name});
}

/* For Shift's own key, and when the page loses the keyboard. */
FOR_PAGE void input_shift(int held)
{
    static const double LONGEST_TAP_SECONDS = 0.3;
    Event event = event_with(EVENT_SHIFT, held);
    event.tap = held == 0 && lone_shift_at > 0 && system_seconds() - lone_shift_at <= LONGEST_TAP_SECONDS;
    lone_shift_at = held == HELD_SHIFT ? system_seconds() : 0;
    window_send(&event);
}

FOR_PAGE void input_paste(const char *text)
{
    pasted = text;
    if (ui_is_typing(window_ui()))
        window_send(&(Event){EVENT_KEY, SDLK_v, .ctrl = true});
    pasted = NULL;
}

/* Each end moves by so many code points. */
FOR_PAGE void input_select(int start_by, int end_by)
{
    if (start_by || end_by)
        window_send(&(Event){EVENT_SELECT, .start_by = start_by, .end_by = end_by});
}

/* The selection, moved so, has been replaced. An on-screen keyboard tells of Backspace and Enter only in this way. */
FOR_PAGE void input_edit(int start_by, int end_by, const char *text)
{
    bool is_backspace = start_by == -1 && end_by == 0 && !*text;
    if (!is_backspace)
        input_select(start_by, end_by);
    if (!*text || strcmp(text, "\n") == 0)
        window_send(&(Event){EVENT_KEY, .key = *text ? SDLK_RETURN : SDLK_BACKSPACE});
    else if (strchr(text, '\n'))
        input_paste(text);
    else
        window_send(&(Event){EVENT_TEXT, .text = text});
}

/* The button is the one that goes down or up, or is held; 0 for none. Change is 1 for down, and -1 for up. */
FOR_PAGE void input_pointer(double x, double y, int button, int change, int clicks, int held)
{
    Event event = event_with(button ? EVENT_DRAG : EVENT_MOVE, held);
    if (change) {
        event.kind = change > 0 ? EVENT_PRESS : EVENT_RELEASE;
        lone_shift_at = 0;
    }
    event.by = (Spot){x - event.at.x, y - event.at.y};
    event.at = (Spot){x, y};
    event.button = button;
    event.clicks = clicks;
    window_send(&event);
}

FOR_PAGE void input_pointer_leaves(void)
{
    window_ui()->has_pointer = false;
    window_touch();
}

/* Returns false to leave it to the browser, which zooms with Ctrl. */
FOR_PAGE bool input_wheel(double right, double up, int held)
{
    Event event = event_with(EVENT_WHEEL, held);
    event.by = (Spot){right, up};
    return !event.ctrl && window_send(&event);
}

FOR_PAGE Keyboard input_touch(Touch touch, double x, double y)
{
    window_touch();
    return ui_touch(window_ui(), touch, (Spot){x, y});
}

FOR_PAGE void input_start(bool has_touch_screen)
{
    window_ui()->in_browser = true;
    window_ui()->for_fingers = has_touch_screen;
}

void window_copy(const char *text)
{
    page_copy(text);
}

/* A browser gives its clipboard only later, and the page then pastes again. */
const char *window_paste(Arena *arena)
{
    if (!pasted)
        page_ask_for_paste();
    return arena_text(arena, pasted ? pasted : "");
}

/* Only the text round the selection, so that a key takes no longer in a huge one. False if none has the focus. */
FOR_PAGE bool input_mirror_typed(void)
{
    enum { BLOCK = 4096 };
    Ui *ui = window_ui();
    ui_lay_out(ui);
    if (!ui_is_typing(ui))
        return false;
    const Typed *typed = &ui->typed;
    int from = MAX(0, (typed->start / BLOCK - 1) * BLOCK);
    size_t after = strnlen(typed->text + typed->end, (size_t)(2 * BLOCK - typed->end % BLOCK));
    page_mirror_typed(arena_copy(ui->arena, typed->text + from, (size_t)(typed->start - from)),
                      arena_copy(ui->arena, typed->text + typed->start, (size_t)(typed->end - typed->start)),
                      arena_copy(ui->arena, typed->text + typed->end, after), typed->caret.x, typed->caret.y);
    return true;
}

FOR_PAGE void input_mirror(void)
{
    ui_lay_out(window_ui());
    Mirror mirror = ui_mirror(window_ui());
    ARRAY_EACH (const Mirrored, item, mirror)
        page_mirror(item->role, item->id, item->text, item->label, item->rect.x, item->rect.y, item->rect.width,
                    item->rect.height, item->lit, item->disabled, item->focused);
}

FOR_PAGE void input_press(int id)
{
    window_touch();
    ui_press_mirrored(window_ui(), id);
}
