/* A page of a pattern's samples, in the window or as a picture. Nothing here can change a file. */
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "runtime/view/kit/widgets.h"
#include "runtime/view/pictures.h"
#include "runtime/view/window.h"
#include "tools/cli/sampler.h"
#include "tools/school/pattern/draw_samples.h"

#include <math.h>

enum { PICTURE_WIDTH = 1200, PICTURE_HEIGHT = 900 };

/* Returns the room that is left for the heading. */
static Rect draw_body(Ui *ui, const Sampler *sampler)
{
    int gap = scaled(ui, GAP);
    canvas_fill(&ui->canvas, ui->canvas.clip, BACKDROP);
    Rect room = rect_inset(ui->canvas.clip, gap);
    Rect bar = cut_top(&room, scaled(ui, BUTTON_HEIGHT));
    cut_top(&room, gap);
    const Diagnostic *error = diagnostics_first_error(&sampler->diagnostics);
    if (error) {
        const char *text = diagnostic_summary(ui->arena, error);
        if (span_line(error->span))
            text = arena_printf(ui->arena, "%s:%d: %s", file_base_name(error->span.source->name),
                                span_line(error->span), text);
        text = text_printable(ui->arena, text);
        ui_note(ui, cut_top(&room, ui_note_height(ui, room.width, text)), NOTE_ERROR, text);
        cut_top(&room, gap);
    }
    if (sampler->samples)
        draw_samples(ui, room, samples_page(sampler->samples, sampler->page));
    return bar;
}

static const char *heading_of(Arena *arena, const Sampler *sampler)
{
    const char *name = text_printable(arena, file_base_name(sampler->options->world));
    return sampler->samples ? arena_printf(arena, "%s: %s", name, samples_family_in_words(sampler->samples)) : name;
}

static void draw_heading(Ui *ui, Rect bar, const Sampler *sampler)
{
    ui_label(ui, bar, ui_bold(ui, TEXT_HEADING, INK), ALIGN_LEFT, heading_of(ui->arena, sampler));
}

Bytes sampler_png(Sampler *sampler)
{
    Canvas canvas = {0};
    Ui ui = {0};
    canvas_resize(&canvas, PICTURE_WIDTH, PICTURE_HEIGHT);
    ui_begin(&ui, &canvas, 1);
    draw_heading(&ui, draw_body(&ui, sampler), sampler);
    Bytes png = pictures_canvas_png(sampler->diagnostics.arena, &canvas);
    ui_free(&ui);
    canvas_resize(&canvas, 0, 0);
    return png;
}

static int page_count(const Sampler *sampler)
{
    return sampler->samples ? samples_page_count(sampler->samples) : 1;
}

static void turn_page(void *target, int command, int pages)
{
    (void)command;
    Sampler *sampler = target;
    sampler->page = (sampler->page + page_count(sampler) + pages) % page_count(sampler);
}

static bool on_event(void *ui, const Event *event)
{
    bool closes = event->kind == EVENT_CLOSE || (event->kind == EVENT_KEY && event->key == SDLK_ESCAPE);
    ((Ui *)ui)->done |= closes;
    return closes;
}

static void draw(void *self, Ui *ui)
{
    Sampler *sampler = self;
    ui_listen(ui, on_event, ui);
    Rect bar = draw_body(ui, sampler);
    const char *page = arena_printf(ui->arena, "%d/%d", sampler->page + 1, page_count(sampler));
    ui->title = arena_printf(ui->arena, "%s, %s - karelc", heading_of(ui->arena, sampler), page);
    if (page_count(sampler) > 1) {
        Button next = {"→", N_("More samples"), .handler = {turn_page, sampler, 0, 1}, BUTTON_PRIMARY,
                       .key = SDLK_RIGHT};
        ui_button_right(ui, &bar, &next);
        ui_button_right(ui, &bar, &(Button){.text = page});
        ui_button_right(ui, &bar, &(Button){"←", .handler = {turn_page, sampler, 0, -1}, .key = SDLK_LEFT});
    }
    draw_heading(ui, bar, sampler);
}

static double tick(void *self, double seconds)
{
    (void)self;
    (void)seconds;
    return INFINITY;
}

static bool look(void *self)
{
    Sampler *sampler = self;
    if (!sampler_is_stale(sampler))
        return false;
    arena_free(sampler->diagnostics.arena);
    *sampler = sampler_load(sampler->options);
    return true;
}

void sampler_show(Sampler *sampler)
{
    Ui ui = {.screen = {sampler, draw, tick, look}};
    window_show(&ui);
    ui_free(&ui);
}
