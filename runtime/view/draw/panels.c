/* The scores, the call stack and the panes of code. */
#include "runtime/base/min_max.h"
#include "runtime/run/replay.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "runtime/view/draw/scene.h"

enum { CALL_ROW = 21, CALL_ROWS = 4, C_SIZE = 15, LINES_OF_CONTEXT = 2 };

static void draw_score(Ui *ui, Rect *bar, bool on_dark, const char *label, long long value, int par)
{
    Pen small = ui_pen(ui, TEXT_SMALL, on_dark ? PALE_INK : SOFT_INK);
    Pen large = ui_bold(ui, 19, on_dark ? WHITE : INK);
    const char *number = with_thousands(ui->arena, value);
    const char *aside = par ? arena_printf(ui->arena, _(" / par %d"), par) : "";
    double number_width = MAX(font_width(large, number), par ? 0 : font_width(large, "00"));
    int width = (int)(font_width(small, label) + number_width + font_width(small, aside)) + scaled(ui, 24);
    if (width > bar->width)
        return;
    Rect place = cut_right(bar, width);
    Spot at = {place.x + scaled(ui, 12), rect_centre(place).y};
    at.x += font_text(&ui->canvas, small, at, label) + scaled(ui, 7);
    at.x += font_text(&ui->canvas, large, at, number);
    font_text(&ui->canvas, small, at, aside);
}

void draw_scores(Scene *scene, Ui *ui, Rect *bar, bool on_dark)
{
    const World *world = scene->world;
    if (!scene->moment && (!scene->offers.starting || scene->editor || !world))
        return;
    Progress progress = scene->moment ? scene->moment->progress : (Progress){0};
    if (scene->memory > 0 && (scene->offers.memory || world->par_memory))
        draw_score(ui, bar, on_dark, _("memory"), scene->memory, world->par_memory);
    draw_score(ui, bar, on_dark, _("time"), progress.steps, world->par_time);
    draw_score(ui, bar, on_dark, _("actions"), progress.actions, 0);
}

static const char *call_text(const Program *program, Arena *arena, const FoldedCall *call)
{
    const char *text = arena_printf(arena, _("%s (line %d)"), span_quote(arena, program_span(program, call->site)),
                                    program_line(program, call->site));
    return call->times > 1 ? arena_printf(arena, "%s × %s", text, with_thousands(arena, call->times)) : text;
}

void draw_call_stack(Scene *scene, Ui *ui, Rect *area)
{
    const Moment *moment = scene->moment;
    if (!moment || !scene->has_calls)
        return;
    int height = scaled(ui, CALL_ROW);
    int rows = MAX(2, MIN(CALL_ROWS, area->height / 4 / height - 1));
    Rect card = cut_bottom(area, (rows + 1) * height + scaled(ui, 16));
    cut_bottom(area, scaled(ui, GAP));
    Rect rect = ui_card(ui, card);
    rect = (Rect){rect.x, card.y + scaled(ui, 7), rect.width, MAX(0, card.height - scaled(ui, 16))};
    const char *open = arena_printf(ui->arena, _("Open calls: %s"), with_thousands(ui->arena, moment->progress.depth));
    ui_add_zone(ui, (Zone){ZONE_WORDS, card, .area.name = "calls", .words = open});
    ui_label(ui, cut_top(&rect, height), ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_LEFT, open);
    for (int i = 0; i <= moment->call_count && rect.height >= height; i++) {
        Rect row = cut_top(&rect, height);
        bool last = i == moment->call_count;
        const char *text = last ? _("main program") : call_text(&scene->setup->program, ui->arena, &moment->calls[i]);
        if (last ? moment->calls_left_out > 0 : rect.height < height)
            text = "…";
        ui_label(ui, row, ui_pen(ui, 15, i == 0 ? INK : SOFT_INK), ALIGN_LEFT,
                 arena_printf(ui->arena, "%s %s", i == 0 ? "▸" : "↑", text));
    }
}

/* Only so much is kept to scroll through, so that a frame takes no longer for a program that prints without end. */
static const char *last_printed(Arena *arena, Bytes printed)
{
    enum { MOST_BYTES = 8000 };
    const char *end = printed.start + printed.size;
    const char *start = end - MIN(printed.size, (size_t)MOST_BYTES);
    Stream text = {0};
    stream_put(&text, start > printed.start ? "…" : "");
    while (start < end) {
        Span line = span_before((Span){NULL, start, end}, '\n');
        stream_printf(&text, "%s\n",
                      unicode_printable(arena, start, line.end - (line.end > start && line.end[-1] == '\r')));
        start = line.end + 1;
    }
    return stream_close(&text, arena);
}

void draw_output(Scene *scene, Ui *ui, Rect *area)
{
    const Remote *remote = scene->setup->program.remote;
    if (!scene->moment || !remote || !remote->record || remote->record->printed.size == 0)
        return;
    Bytes printed = record_printed(remote->record, &scene->moment->progress);
    const char *text = last_printed(ui->arena, printed);
    Rect card = cut_bottom(area, MIN(scaled(ui, 140), area->height / 3));
    cut_bottom(area, scaled(ui, GAP));
    Rect room = ui_card(ui, card);
    ui_add_zone(ui, (Zone){ZONE_WORDS, card, .area.name = "output", .words = text});
    ui_label(ui, cut_top(&room, scaled(ui, CALL_ROW)), ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_LEFT,
             _("What the program printed"));
    CodeFont font = code_font(ui, C_SIZE);
    cut_top(&room, room.height % font.line_height);
    if (printed.size != scene->output_seen)
        scene->output_scroll.offset = 1 << 24; /* past the end, to which it is brought back */
    scene->output_seen = printed.size;
    Rect rest = ui_scroll_begin(ui, room, &scene->output_scroll);
    ui_paragraph(ui, &rest, font.pen, text);
    ui_scroll_end(ui, &scene->output_scroll, rest);
}

/* A film runs too fast for reading ahead. */
static int context_of(const Scene *scene)
{
    return scene->settings ? LINES_OF_CONTEXT : 0;
}

void draw_source_pane(Scene *scene, Ui *ui, Rect rect)
{
    PaneLook look = {scene->settings && !scene->source_pane.is_c ? CODE_SIZE : C_SIZE, scene_highlight(scene),
                     .context = context_of(scene), .settings = scene->settings,
                     .toggle_breakpoint = scene_handler(scene, DO_TOGGLE_BREAKPOINT, 0)};
    code_pane_draw(&scene->source_pane, ui, rect, look);
}

void draw_c_pane(Scene *scene, Ui *ui, Rect rect)
{
    if (!scene->c_pane.source) {
        ui_card(ui, rect);
        return;
    }
    int site = scene_lit_site(scene);
    PaneLook look = {
        rect.width < scaled(ui, 420) ? C_SIZE - 2 : C_SIZE, .highlight.failed = scene_highlight(scene).failed,
        .lit_line = site == NO_SITE ? 0 : scene->setup->program.sites[site].c_line, .context = context_of(scene)};
    code_pane_draw(&scene->c_pane, ui, rect, look);
}
