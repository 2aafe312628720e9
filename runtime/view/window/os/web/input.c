/* Turns the browser's keys and pointer into the kit's events. */
#include "runtime/view/window/os/web/window.h"

#include <ctype.h>
#include <stdlib.h>

void FROM_PAGE(page_copy)(const char *text);

enum { HELD_SHIFT = 1, HELD_CTRL = 2, HELD_ALT = 4 };

static const struct {
    const char *name;
    SDL_Keycode key;
} named_keys[] = {
    {"Enter", SDLK_RETURN},  {"Escape", SDLK_ESCAPE},     {"Backspace", SDLK_BACKSPACE}, {"Tab", SDLK_TAB},
    {"Delete", SDLK_DELETE}, {"Insert", SDLK_INSERT},     {"Home", SDLK_HOME},           {"End", SDLK_END},
    {"PageUp", SDLK_PAGEUP}, {"PageDown", SDLK_PAGEDOWN}, {"ArrowLeft", SDLK_LEFT},      {"ArrowRight", SDLK_RIGHT},
    {"ArrowUp", SDLK_UP},    {"ArrowDown", SDLK_DOWN},
};

static Event event_with(EventKind kind, int held)
{
    return (Event){kind, .shift = held & HELD_SHIFT, .ctrl = held & HELD_CTRL, .alt = held & HELD_ALT,
                   .at = window_ui()->pointer};
}

static SDL_Keycode key_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(named_keys); i++)
        if (strcmp(name, named_keys[i].name) == 0)
            return named_keys[i].key;
    if (*name == 'F' && isdigit(name[1]))
        return SDLK_F1 + (int)strtol(name + 1, NULL, 10) - 1;
    return strlen(name) == 1 ? tolower(*name) : SDLK_UNKNOWN;
}

FOR_PAGE void input_key(const char *name, int held, bool repeat)
{
    Event event = event_with(EVENT_KEY, held);
    event.key = key_named(name);
    event.repeat = repeat;
    if (event.key != SDLK_UNKNOWN)
        window_send(&event);
}

FOR_PAGE void input_text(const char *text)
{
    window_send(&(Event){EVENT_TEXT, .text = text, .at = window_ui()->pointer});
}

/* The button is the one that goes down or up, or is held; 0 for none. Change is 1 for down, and -1 for up. */
FOR_PAGE void input_pointer(double x, double y, int button, int change, int clicks, int held)
{
    Event event = event_with(button ? EVENT_DRAG : EVENT_MOVE, held);
    if (change)
        event.kind = change > 0 ? EVENT_PRESS : EVENT_RELEASE;
    event.by = (Spot){x - event.at.x, y - event.at.y};
    event.at = (Spot){x, y};
    event.button = button;
    event.clicks = clicks;
    window_send(&event);
}

FOR_PAGE void input_wheel(double right, double up, int held)
{
    Event event = event_with(EVENT_WHEEL, held);
    event.by = (Spot){right, up};
    window_send(&event);
}

static char *clipboard;

void window_copy(const char *text)
{
    free(clipboard);
    clipboard = strdup(text);
    page_copy(text);
}

const char *window_paste(Arena *arena)
{
    return arena_text(arena, clipboard ? clipboard : "");
}
