#include "runtime/view/window/events.h"

enum { LONGEST_TAP_MILLISECONDS = 300 };

/* The keypad moves whatever Num Lock says, and under another alphabet a letter is known by its place. */
static SDL_Keycode key_meant(SDL_Keysym key)
{
    enum { FIRST_NOT_LATIN = 0x370 };
    bool foreign = key.sym == SDLK_UNKNOWN || (key.sym >= FIRST_NOT_LATIN && !(key.sym & SDLK_SCANCODE_MASK));
    if (foreign && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z)
        return SDLK_a + (int)(key.scancode - SDL_SCANCODE_A);
    switch (key.scancode) {
    case SDL_SCANCODE_KP_7: return SDLK_HOME;
    case SDL_SCANCODE_KP_1: return SDLK_END;
    case SDL_SCANCODE_KP_4: return SDLK_LEFT;
    case SDL_SCANCODE_KP_6: return SDLK_RIGHT;
    case SDL_SCANCODE_KP_8: return SDLK_UP;
    case SDL_SCANCODE_KP_2: return SDLK_DOWN;
    case SDL_SCANCODE_KP_9: return SDLK_PAGEUP;
    case SDL_SCANCODE_KP_3: return SDLK_PAGEDOWN;
    case SDL_SCANCODE_KP_ENTER: return SDLK_RETURN;
    default: return key.sym;
    }
}

/* With Alt or Ctrl it switches the keyboard's layout, and is no tap. */
static void from_shift(Devices *devices, const SDL_KeyboardEvent *key, Event *event)
{
    int bit = key->keysym.sym == SDLK_LSHIFT ? 1 : 2;
    if (key->type == SDL_KEYDOWN && !(devices->shifts_held & bit)) {
        devices->shift_alone = devices->shifts_held == 0 && !(key->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI));
        devices->shift_pressed_at = key->timestamp;
        devices->shifts_held |= bit;
    } else if (key->type == SDL_KEYUP) {
        event->tap = devices->shift_alone && key->timestamp - devices->shift_pressed_at <= LONGEST_TAP_MILLISECONDS;
        devices->shift_alone = false;
        devices->shifts_held &= ~bit;
    }
    event->kind = EVENT_SHIFT;
    event->shift = devices->shifts_held != 0;
}

/* On Windows, Ctrl with Alt is AltGr. */
static void set_modifiers(Event *event, unsigned held)
{
    event->shift = held & KMOD_SHIFT;
    event->ctrl = held & KMOD_CTRL && !(held & KMOD_ALT);
    event->alt = held & KMOD_LALT && !(held & KMOD_CTRL);
}

static bool from_key(Devices *devices, const SDL_KeyboardEvent *key, Event *event)
{
    set_modifiers(event, key->keysym.mod);
    if (key->keysym.sym == SDLK_LSHIFT || key->keysym.sym == SDLK_RSHIFT) {
        from_shift(devices, key, event);
        return !key->repeat;
    }
    if (key->type == SDL_KEYUP) {
        devices->in_shortcut = false;
        return false;
    }
    devices->shift_alone = false;
    devices->in_shortcut = event->ctrl || event->alt;
    event->kind = EVENT_KEY;
    event->key = key_meant(key->keysym);
    event->repeat = key->repeat;
    event->keypad_digit = key->keysym.mod & KMOD_NUM && key->keysym.scancode >= SDL_SCANCODE_KP_1 &&
                          key->keysym.scancode <= SDL_SCANCODE_KP_9;
    return true;
}

static void point_at(Devices *devices, int x, int y, Event *event)
{
    event->at = (Spot){x * devices->pixels_a_point, y * devices->pixels_a_point};
    event->by = (Spot){event->at.x - devices->pointer.x, event->at.y - devices->pointer.y};
    devices->pointer = event->at;
}

static bool from_drop(Devices *devices, const SDL_DropEvent *drop, Event *event)
{
    if (drop->type == SDL_DROPBEGIN) {
        arena_free(devices->drop_arena);
        devices->drop_arena = arena_new();
        devices->dropped = (Paths){0};
    } else if (drop->type == SDL_DROPFILE && devices->drop_arena) {
        ARRAY_PUSH(devices->drop_arena, devices->dropped, arena_printf(devices->drop_arena, "%s", drop->file));
    }
    sdl.free(drop->file);
    event->kind = EVENT_DROP;
    event->paths = devices->dropped;
    return drop->type == SDL_DROPCOMPLETE && event->paths.count > 0;
}

bool event_from_sdl(Devices *devices, const SDL_Event *from, Event *event)
{
    *event = (Event){.at = devices->pointer, .button = devices->button};
    set_modifiers(event, sdl.GetModState());
    /* A desktop may keep the other key of its layout switch to itself, and tell only of the new layout. */
    if (from->type == SDL_MOUSEBUTTONDOWN || from->type == SDL_MOUSEWHEEL || from->type == SDL_KEYMAPCHANGED)
        devices->shift_alone = false;
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return from_key(devices, &from->key, event);
    case SDL_TEXTINPUT:
        *event = (Event){EVENT_TEXT, .text = from->text.text, .at = event->at};
        return !devices->in_shortcut;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        point_at(devices, from->button.x, from->button.y, event);
        event->kind = from->type == SDL_MOUSEBUTTONDOWN ? EVENT_PRESS : EVENT_RELEASE;
        event->button = from->button.button;
        event->clicks = from->button.clicks;
        devices->button = event->kind == EVENT_PRESS ? event->button : 0;
        return true;
    case SDL_MOUSEMOTION:
        point_at(devices, from->motion.x, from->motion.y, event);
        event->kind = devices->button ? EVENT_DRAG : EVENT_MOVE;
        return true;
    case SDL_MOUSEWHEEL:
        event->kind = EVENT_WHEEL;
        event->by = (Spot){from->wheel.x, from->wheel.y};
        return true;
    case SDL_DROPBEGIN:
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPCOMPLETE: return from_drop(devices, &from->drop, event);
    case SDL_QUIT: event->kind = EVENT_CLOSE; return true;
    default: return false;
    }
}
