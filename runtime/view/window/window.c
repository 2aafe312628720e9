/* The window's loop, which is the only place that waits. */
#include "runtime/view/window.h"

#include "runtime/base/min_max.h"
#include "runtime/base/stream.h"
#include "runtime/os/desktop.h"
#include "runtime/os/system.h"
#include "runtime/text/unicode.h"
#include "runtime/view/window/events.h"
#include "runtime/view/window/pace.h"

#include <math.h>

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
    const char *copy = arena_printf(arena, "%s", text ? text : "");
    if (window.sdl)
        sdl.free(text);
    return copy;
}

/* A line for each zone that has a name: the name, its place, its state and its words, with tabs between. */
static void write_zones(const Ui *ui, const char *path)
{
    Stream out = {0};
    const Zone *focused = ui_focused(ui);
    for (int i = ui->first_live; i < ui->zones.count; i++) {
        const Zone *zone = &ui->zones.items[i];
        Rect rect = zone->shown;
        if (zone->area.name)
            stream_printf(&out, "%s\t%d %d %d %d\t%s%s%s\t%s\n", text_printable(ui->arena, zone->area.name), rect.x,
                          rect.y, rect.width, rect.height, zone->lit ? "lit " : "", zone->disabled ? "disabled " : "",
                          zone == focused ? "focused" : "", zone->words ? text_printable(ui->arena, zone->words) : "");
    }
    Bytes bytes = stream_close_bytes(&out, ui->arena);
    file_write(path, bytes.start, bytes.size, false);
}

static void show_pointer(const Ui *ui)
{
    static const SDL_SystemCursor shapes[] = {[POINTER_ARROW] = SDL_SYSTEM_CURSOR_ARROW,
                                              [POINTER_HAND] = SDL_SYSTEM_CURSOR_HAND,
                                              [POINTER_TEXT] = SDL_SYSTEM_CURSOR_IBEAM};
    const Zone *zone = ui->has_pointer ? ui_zone_at(ui, ui->pointer) : NULL;
    PointerShape shape = zone ? zone->area.pointer : POINTER_ARROW;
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
    if (event.kind != EVENT_KEY || event.key != SDLK_F11)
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
        if (pace_advance(&pace, &ui->screen, system_seconds(), touched) && !ui->done) {
            double began = system_seconds();
            draw(ui);
            pace_note_frame(&pace, began, system_seconds());
        }
        touched = !ui->done && handle_events(ui, pace_wait(&pace, system_seconds()));
    }
}
