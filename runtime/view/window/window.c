/* Opens the window, turns SDL's events into the kit's, and runs the loop, which is the only place that waits. */
#include "runtime/view/window.h"

#include "runtime/os/sdl.h"
#include "runtime/os/system.h"
#include "runtime/text/text.h"
#include "runtime/view/window/pace.h"
#include "runtime/view/window/zones.h"

#include <math.h>

static char load_failure[512];

const char *window_why_not(void)
{
    return *load_failure ? load_failure : _("there is no display, so no window opens");
}

bool window_connect(void)
{
    const char *asked_for = getenv("SDL_VIDEODRIVER");
    bool chosen = asked_for && *asked_for;
    if (!chosen && !sdl_may_have_display())
        return false;
    const char *failure = sdl_load();
    if (failure) {
        snprintf(load_failure, sizeof load_failure, _("no window opens until the SDL 2 library is installed (%s)"),
                 failure);
        return false;
    }
    sdl.SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl.SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    sdl.SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl.SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (sdl.Init(SDL_INIT_VIDEO) != 0)
        return false;
    /* With no display SDL still starts, on a driver that shows nothing. */
    const char *driver = sdl.GetCurrentVideoDriver();
    if (!chosen && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0)) {
        sdl.Quit();
        return false;
    }
    /* X11 takes pixels as they are, and starting OpenGL would cost a quarter of a second. */
    if (strcmp(driver, "x11") == 0)
        sdl.SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return true;
}

/* What must be remembered from one event to the next. */
typedef struct {
    double pixels_a_point; /* the pointer's place comes in the window's points */
    Spot pointer;
    int button;       /* that is held, or 0 */
    int shifts_held;  /* a bit for each of the two */
    bool shift_alone; /* nothing else has been pressed with it */
    bool in_shortcut; /* the last key came with Ctrl or Alt, so any text that it gives is not meant */
    Uint32 shift_pressed_at;
    Arena *drop_arena;
    Paths dropped;
} Devices;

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
        ARRAY_PUSH(devices->drop_arena, devices->dropped, arena_text(devices->drop_arena, drop->file));
    }
    sdl.free(drop->file);
    event->kind = EVENT_DROP;
    event->paths = devices->dropped;
    return drop->type == SDL_DROPCOMPLETE && event->paths.count > 0;
}

/* False for one that means nothing to a screen. */
static bool event_from_sdl(Devices *devices, const SDL_Event *from, Event *event)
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
        event->finger = from->button.which == SDL_TOUCH_MOUSEID;
        devices->button = event->kind == EVENT_PRESS ? event->button : 0;
        return true;
    case SDL_MOUSEMOTION:
        point_at(devices, from->motion.x, from->motion.y, event);
        event->kind = devices->button ? EVENT_DRAG : EVENT_MOVE;
        event->finger = from->motion.which == SDL_TOUCH_MOUSEID;
        return devices->button || !event->finger;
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

/* It goes with the process. Destroying it can overtake a wake-up that SDL has sent it, and Xlib would answer that with
 * exit(1). */
static struct {
    SDL_Window *sdl;
    Canvas spare; /* for a screen whose pixels are not laid out as ours */
    Devices devices;
    SDL_Event waiting; /* taken from SDL's queue, to be handled after the next frame; or of type 0 */
    SDL_Cursor *pointers[POINTER_SHAPES];
    PointerShape pointer;
    char title[256];
    int clicks;      /* handled so far */
    char *clipboard; /* while there is no window */
} window;

const char *window_open(void)
{
    if (window.sdl)
        return NULL;
    SDL_Rect screen = {0, 0, 1366, 768};
    sdl.GetDisplayUsableBounds(0, &screen);
    double density = sdl_density(NULL);
    /* The title bar lies outside the window's size, and must not leave the screen. */
    int title_bar = (int)(sdl_title_bar_height * density);
    int width = MIN(MAX((int)(1280 * density), screen.w * 5 / 6), screen.w);
    int height = MIN(MAX((int)(700 * density), screen.h * 5 / 6), screen.h - title_bar);
    window.sdl =
        sdl.CreateWindow("karelc", screen.x + (screen.w - width) / 2, screen.y + (screen.h + title_bar - height) / 2,
                         width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window.sdl)
        return sdl.GetError();
    sdl.SetWindowMinimumSize(window.sdl, MIN((int)(640 * density), width), MIN((int)(400 * density), height));
    system_catch_interrupts();
    return NULL;
}

static bool is_full_screen(void)
{
    return window.sdl && sdl.GetWindowFlags(window.sdl) & SDL_WINDOW_FULLSCREEN;
}

void window_toggle_full_screen(void)
{
    if (window.sdl)
        sdl.SetWindowFullscreen(window.sdl, is_full_screen() ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void window_copy(const char *text)
{
    if (window.sdl) {
        sdl.SetClipboardText(text);
        return;
    }
    free(window.clipboard);
    window.clipboard = strdup(text);
}

const char *window_paste(Arena *arena)
{
    char *text = window.sdl ? sdl.GetClipboardText() : window.clipboard;
    const char *copy = arena_text(arena, text ? text : "");
    if (window.sdl)
        sdl.free(text);
    return copy;
}

void window_show_file(const char *real_path)
{
    sdl.OpenURL(real_path); /* Both xdg-open and Windows take a whole path as it is. */
}

static void write_zones(const Ui *ui, const char *path)
{
    const char *text = arena_printf(ui->arena, "%d\n%s", window.clicks, zones_as_text(ui));
    file_write(path, text, strlen(text), false);
}

static void show_pointer(const Ui *ui)
{
    static const SDL_SystemCursor shapes[] = {[POINTER_ARROW] = SDL_SYSTEM_CURSOR_ARROW,
                                              [POINTER_HAND] = SDL_SYSTEM_CURSOR_HAND,
                                              [POINTER_TEXT] = SDL_SYSTEM_CURSOR_IBEAM};
    PointerShape shape = zones_pointer_shape(ui);
    if (shape == window.pointer)
        return;
    if (!window.pointers[shape])
        window.pointers[shape] = sdl.CreateSystemCursor(shapes[shape]);
    sdl.SetCursor(window.pointers[shape]);
    window.pointer = shape;
}

static void draw_on(Ui *ui, SDL_Surface *surface)
{
    int pitch = surface->w * (int)sizeof(Colour);
    if (surface->format->format == SDL_PIXELFORMAT_RGB888 && surface->pitch == pitch) {
        ui_draw(ui, &(Canvas){surface->pixels, surface->w, surface->h, {0, 0, surface->w, surface->h}});
        return;
    }
    canvas_resize(&window.spare, surface->w, surface->h);
    ui_draw(ui, &window.spare);
    sdl.ConvertPixels(surface->w, surface->h, SDL_PIXELFORMAT_RGB888, window.spare.pixels, pitch,
                      surface->format->format, surface->pixels, surface->pitch);
}

static void draw(Ui *ui)
{
    SDL_Surface *surface = sdl.GetWindowSurface(window.sdl);
    if (!surface)
        return;
    int points = 0;
    sdl.GetWindowSize(window.sdl, &points, NULL);
    window.devices.pixels_a_point = (double)surface->w / MAX(1, points);
    ui->density = sdl_density(window.sdl) * window.devices.pixels_a_point;
    draw_on(ui, surface);
    sdl.UpdateWindowSurface(window.sdl);
    show_pointer(ui);
    bool has_keyboard = sdl.GetWindowFlags(window.sdl) & SDL_WINDOW_INPUT_FOCUS;
    desktop_claim_shift(has_keyboard && ui->shows_run && !ui_is_typing(ui));
    const char *zones_file = getenv("KARELC_ZONES");
    if (zones_file)
        write_zones(ui, zones_file);
    if (ui->title && strcmp(ui->title, window.title) != 0) {
        sdl.SetWindowTitle(window.sdl, text_printable(ui->arena, ui->title));
        snprintf(window.title, sizeof window.title, "%s", ui->title);
    }
}

/* Returns whether a frame is wanted. */
static bool handle(Ui *ui, const SDL_Event *from)
{
    Event event;
    if (from->type == SDL_WINDOWEVENT && from->window.event == SDL_WINDOWEVENT_LEAVE)
        ui->has_pointer = false;
    if (!event_from_sdl(&window.devices, from, &event))
        return from->type == SDL_WINDOWEVENT;
    window.clicks += event.kind == EVENT_RELEASE;
    static const Touch touches[] = {[EVENT_PRESS] = TOUCH_DOWN, [EVENT_DRAG] = TOUCH_MOVE, [EVENT_RELEASE] = TOUCH_UP};
    if (event.finger)
        ui_touch(ui, touches[event.kind], event.at);
    else if (event.kind != EVENT_KEY || event.key != SDLK_F11)
        ui_send(ui, &event);
    else if (!event.repeat)
        window_toggle_full_screen();
    return true;
}

/* A key and its text share a frame. The next key or click waits until the screen has had a tick. */
static bool handle_events(Ui *ui, double seconds)
{
    SDL_Event event = window.waiting;
    window.waiting.type = 0;
    if (!event.type && !sdl.WaitEventTimeout(&event, (int)ceil(1000 * seconds)))
        return false;
    bool touched = false;
    int presses = 0;
    do {
        presses += event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN;
        if (presses > 1) {
            window.waiting = event;
            break;
        }
        touched |= handle(ui, &event);
    } while (!ui->done && sdl.PollEvent(&event));
    return touched;
}

void window_show(Ui *ui)
{
    Pace pace = pace_new(system_seconds());
    for (bool touched = true; !ui->done && !system_interrupted();) {
        if (pace_advance(&pace, ui, system_seconds(), touched) && !ui->done) {
            double began = system_seconds();
            draw(ui);
            pace_note_frame(&pace, began, system_seconds());
        }
        touched = !ui->done && handle_events(ui, pace_wait(&pace, system_seconds()));
    }
}
