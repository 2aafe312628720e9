/* The scores, the call stack and the panes of code, and where all the parts go in the plain window and in pictures. */
#include "runtime/view/draw/figures.h"
#include "runtime/view/draw/scene.h"

enum { CALL_ROWS = 4, C_SIZE = 15, LINES_OF_CONTEXT = 2 };

static void draw_score(Layout *row, const char *label, long long value, int par)
{
    Ui *ui = row->ui;
    Pen small = ui_pen(ui, TEXT_SMALL, PALE_INK);
    Pen large = ui_bold(ui, 19, WHITE);
    const char *number = with_thousands(ui->arena, value);
    const char *aside = par ? arena_printf(ui->arena, _(" / par %d"), par) : "";
    double number_width = MAX(font_width(large, number), par ? 0 : font_width(large, "00"));
    double label_width = font_width(small, label) + ui->size.tight_gap;
    int width = (int)(label_width + number_width + font_width(small, aside)) + ui->size.gap;
    if (width > row->rest.width)
        return;
    Rect place = layout_last(row, width);
    Spot at = {place.x, rect_centre(place).y};
    font_text(&ui->canvas, small, at, label);
    at.x += label_width;
    at.x += font_text(&ui->canvas, large, at, number);
    font_text(&ui->canvas, small, at, aside);
}

static void draw_scores(const Scene *scene, Layout *row)
{
    const World *world = scene->world;
    if (!scene->moment)
        return;
    Progress progress = scene->moment->progress;
    if (scene->facts.memory > 0 && (scene->offers.memory || world->par_memory))
        draw_score(row, _("memory"), scene->facts.memory, world->par_memory);
    draw_score(row, _("time"), robot_steps(&progress), world->par_time);
    draw_score(row, _("actions"), progress.actions, 0);
}

static const char *call_text(const Program *program, Arena *arena, const FoldedCall *call)
{
    const char *text = arena_printf(arena, _("%s (line %d)"), span_quote(arena, program_span(program, call->site)),
                                    program_line(program, call->site));
    return call->times > 1 ? arena_printf(arena, "%s × %s", text, with_thousands(arena, call->times)) : text;
}

/* Tests know it by the name and the words. Returns the room under the caption. */
static Layout draw_captioned_card(Ui *ui, Rect card, const char *caption, const char *name, const char *words)
{
    Layout inside = ui_column(ui, ui_card(ui, card), GAP_NONE);
    ui_add_zone(ui, (Zone){ZONE_WORDS, card, .area.name = name, .words = words});
    layout_label(&inside, ui_pen(ui, TEXT_SMALL, SOFT_INK), caption);
    return inside;
}

void draw_call_stack(const Scene *scene, Layout *column)
{
    Ui *ui = column->ui;
    const Moment *moment = scene->moment;
    if (!moment || !scene->facts.has_calls || scene->offers.hidden & CONTROL_CALLS)
        return;
    int rows = MAX(2, MIN(CALL_ROWS, layout_share(column, 0.25) / ui->size.line - 1));
    const char *open = arena_printf(ui->arena, _("Open calls: %s"), with_thousands(ui->arena, moment->progress.depth));
    Layout list = draw_captioned_card(ui, layout_last(column, (rows + 1) * ui->size.line + 2 * ui->size.gap), open,
                                      "calls", open);
    for (int i = 0; i <= moment->call_count && list.rest.height >= ui->size.line; i++) {
        const char *text = "…";
        if (i == moment->call_count && moment->calls_left_out == 0)
            text = _("main program");
        else if (i < moment->call_count && list.rest.height >= 2 * ui->size.line)
            text = call_text(&scene->setup->program, ui->arena, &moment->calls[i]);
        Pen pen = ui_pen(ui, 15, i == 0 ? INK : SOFT_INK);
        layout_label(&list, pen, arena_printf(ui->arena, "%s %s", i == 0 ? "▸" : "↑", text));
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

void draw_output(const Scene *scene, Ui *ui, Rect rect)
{
    Bytes printed = program_printed(&scene->setup->program, &scene->moment->progress);
    const char *text = last_printed(ui->arena, printed);
    Layout inside = draw_captioned_card(ui, rect, _("What the program printed"), "output", text);
    CodeFont font = code_font(ui, C_SIZE);
    Rect view = layout_last(&inside, inside.rest.height / font.line_height * font.line_height);
    Viewport *viewport = scene->viewport;
    if (printed.size != viewport->output_seen)
        viewport->output_scroll.offset = 1 << 24; /* past the end, to which it is brought back */
    viewport->output_seen = printed.size;
    Layout list = ui_list_begin(ui, view, GAP_NONE, &viewport->output_scroll);
    layout_text(&list, font.pen, text);
    ui_list_end(&list, &viewport->output_scroll);
}

/* A film runs too fast for reading ahead. */
static int context_of(const Scene *scene)
{
    return scene->settings ? LINES_OF_CONTEXT : 0;
}

void draw_source_pane(const Scene *scene, Ui *ui, Rect rect)
{
    bool is_large = scene->settings && !program_language(&scene->setup->program)->has_long_lines;
    PaneLook look = {is_large ? CODE_SIZE : C_SIZE,
                     scene_highlight(scene),
                     .context = context_of(scene),
                     .settings = scene->settings,
                     .toggle_breakpoint = scene_handler(scene, DO_TOGGLE_BREAKPOINT, 0),
                     .name = "source"};
    code_pane_draw(&scene->viewport->source_pane, ui, rect, look);
}

void draw_c_pane(const Scene *scene, Ui *ui, Rect rect)
{
    if (!scene->viewport->c_pane.source) {
        ui_card(ui, rect);
        return;
    }
    int site = scene_lit_site(scene);
    int size = rect.width < scaled(ui, 420) ? C_SIZE - 2 : C_SIZE;
    int lit_line = site == NO_SITE ? 0 : scene->setup->program.sites[site].c_line;
    PaneLook look = {size, .highlight.failed = scene_highlight(scene).failed, .lit_line = lit_line,
                     .context = context_of(scene), .name = "c"};
    code_pane_draw(&scene->viewport->c_pane, ui, rect, look);
}

static void draw_title_bar(const Scene *scene, Ui *ui, Rect rect)
{
    const Program *program = &scene->setup->program;
    const World *world = scene->world;
    canvas_fill(&ui->canvas, rect, NAVY);
    Layout row = ui_row(ui, ui_inset(ui, rect, GAP_TIGHT), GAP_NORMAL);
    if (scene->offers.program_editing)
        layout_last_button(&row, &(Button){"✎", N_("Edit program"), .handler = scene_handler(scene, DO_EDIT_PROGRAM, 0),
                                           BUTTON_ON_DARK});
    draw_scores(scene, &row);
    layout_space(&row, GAP_TIGHT);
    Placement mascot = {&ui->canvas, rect_centre(layout_next(&row, ui->size.control)), .side = scaled(ui, 37)};
    canvas_disc(&ui->canvas, mascot.centre, scaled(ui, 21), SKY);
    mascot.centre.y += scaled(ui, 2);
    draw_robot(&mascot, (Robot){world ? world->language : program->language, .faces_anywhere = true});
    const Source *named = program->source ? program->source : scene->setup->world_source;
    const char *name = named ? file_base_name(named->name) : _("New world");
    bool titled = world && world->title && *world->title;
    layout_label(&row, ui_bold(ui, 19, WHITE), titled ? world->title : name);
    const char *mode = world && world->immediate ? _("immediate mode") : "";
    ui_label(ui, row.rest, ui_pen(ui, TEXT_SMALL, PALE_INK), ALIGN_LEFT,
             titled ? arena_printf(ui->arena, "%s   %s", name, mode) : mode);
}

/* The C goes beside the source where there is room for three columns, and else under it. */
static void draw_program(const Scene *scene, Layout *panes)
{
    Ui *ui = panes->ui;
    bool shows_c = scene->shows_c && scene->viewport->c_pane.source;
    bool c_beside = shows_c && panes->rest.width >= 2 * panes->rest.height;
    double share = shows_c || program_language(&scene->setup->program)->has_long_lines ? 0.44 : 0.34;
    Layout row = ui_row(ui, layout_last(panes, layout_share(panes, c_beside ? 0.605 : share)), GAP_NORMAL);
    Rect c = c_beside ? layout_last(&row, layout_share(&row, 0.58)) : (Rect){0};
    Layout column = ui_column(ui, row.rest, GAP_NORMAL);
    if (scene->settings) {
        if (scene_has_output(scene))
            draw_output(scene, ui, layout_last(&column, MIN(6 * ui->size.line, layout_share(&column, 1.0 / 3))));
        draw_call_stack(scene, &column);
    }
    if (shows_c && !c_beside)
        c = layout_last(&column, layout_share(&column, 0.5));
    draw_source_pane(scene, ui, column.rest);
    if (shows_c)
        draw_c_pane(scene, ui, c);
}

void draw_scene(const Scene *scene, Ui *ui, Rect area)
{
    Layout screen = ui_column(ui, area, GAP_NONE);
    draw_title_bar(scene, ui, layout_next(&screen, ui->size.control + 2 * ui->size.tight_gap));
    canvas_fill(&ui->canvas, screen.rest, BACKDROP);
    Layout page = ui_column(ui, ui_inset(ui, screen.rest, GAP_NORMAL), GAP_NORMAL);
    if (scene->settings)
        draw_controls(scene, &page);
    Layout panes = ui_panes(ui, page.rest, GAP_NORMAL);
    if (scene->viewport->source_pane.source)
        draw_program(scene, &panes);
    Layout column = ui_column(ui, panes.rest, GAP_TIGHT);
    draw_banner(scene, &column);
    draw_stage(scene, ui, column.rest);
    draw_overlay(scene, ui);
}
