/* The window in a browser. Nothing may wait there, so the page's script runs the loop, one window_turn() at a time. */
#include "runtime/view/window/os/web/window.h"

#include "runtime/os/system.h"
#include "runtime/text/text.h"
#include "runtime/view/window/pace.h"
#include "runtime/view/window/zones.h"

void FROM_PAGE(page_wake)(void);
void FROM_PAGE(page_show_rows)(const uint32_t *rgba, int top, int count);
void FROM_PAGE(page_end_frame)(const char *title, const char *cursor, const char *language);
void FROM_PAGE(page_toggle_full_screen)(void);

static struct {
    Ui *ui;
    Pace pace;
    Canvas canvas;
    Canvas shown; /* the last frame, in the order of bytes that a browser takes */
    bool touched; /* since the last frame */
    bool pressed; /* since the last tick */
} window;

Ui *window_ui(void)
{
    return window.ui;
}

void window_touch(void)
{
    window.touched = true;
    page_wake();
}

void window_show(Ui *ui)
{
    window.ui = ui;
    window.pace = pace_new(system_seconds());
    window_touch();
}

void window_toggle_full_screen(void)
{
    page_toggle_full_screen();
}

static bool advance(void)
{
    window.pressed = false;
    window.ui->done = false; /* Only the user can close a tab. */
    return pace_advance(&window.pace, window.ui, system_seconds(), window.touched);
}

/* As on a desktop, the screen has a tick between one key or click and the next. */
bool window_send(const Event *event)
{
    bool presses = event->kind == EVENT_KEY || event->kind == EVENT_PRESS;
    if (presses && window.pressed)
        advance();
    window.pressed |= presses;
    window_touch();
    return ui_send(window.ui, event);
}

/* Returns whether any has changed. */
static bool convert_pixels(const Colour *restrict from, uint32_t *restrict to, int count)
{
    uint32_t changes = 0;
    for (int i = 0; i < count; i++) {
        uint32_t rgba = 0xFF000000 | from[i] << 16 | (from[i] & 0xFF00) | (from[i] >> 16 & 0xFF);
        changes |= rgba ^ to[i];
        to[i] = rgba;
    }
    return changes != 0;
}

/* Handing pixels over costs more than drawing them, and a key changes few. */
static void show_pixels(void)
{
    enum { BAND = 32 };
    for (int top = 0; top < window.canvas.height; top += BAND) {
        int rows = MIN(BAND, window.canvas.height - top);
        uint32_t *shown = canvas_row(&window.shown, top);
        if (convert_pixels(canvas_row(&window.canvas, top), shown, rows * window.canvas.width))
            page_show_rows(shown, top, rows);
    }
}

static void draw(Ui *ui)
{
    static const char *const cursors[] = {
        [POINTER_ARROW] = "default", [POINTER_HAND] = "pointer", [POINTER_TEXT] = "text"};
    ui_draw(ui, &window.canvas);
    show_pixels();
    page_end_frame(text_printable(ui->arena, ui->title ? ui->title : "karelc"), cursors[zones_pointer_shape(ui)],
                   messages_language());
}

/* In the screen's own pixels. The page's canvas is blank again. */
FOR_PAGE void window_resize(int width, int height, double density)
{
    canvas_resize(&window.canvas, width, height);
    canvas_resize(&window.shown, 0, 0);
    canvas_resize(&window.shown, width, height);
    window.ui->density = density;
    window_touch();
}

/* Returns how many seconds may pass before the next turn. */
FOR_PAGE double window_turn(void)
{
    if (advance()) {
        double began = system_seconds();
        window.touched = false;
        draw(window.ui);
        pace_note_frame(&window.pace, began, system_seconds());
    }
    return pace_wait(&window.pace, system_seconds());
}

/* For tests. It lasts until the next event or turn. */
FOR_PAGE const char *window_zones(void)
{
    return zones_as_text(window.ui);
}
