#include "runtime/view/draw/code_pane.h"

#include "runtime/base/min_max.h"
#include "runtime/view/kit/widgets.h"

enum { ROWS_A_NOTCH = 3, HANGING_INDENT = 2, FEWEST_COLUMNS = 8 };

void code_pane_show(CodePane *pane, const Source *source, const char *tints, bool is_c)
{
    arena_free(pane->arena);
    *pane = (CodePane){source, tints, is_c, .top = pane->top, .cursor = pane->cursor};
}

static void wrap_line(CodePane *pane, Span line, int number)
{
    const char *text = pane->source->text;
    for (int indent = 0;; indent = MIN(indent, pane->columns / 2)) {
        const char *end = code_wrap(line.start, line.end, pane->columns - indent);
        ARRAY_PUSH(pane->arena, pane->rows, (PaneRow){{(int)(line.start - text), (int)(end - text)}, number, indent});
        if (end == line.end)
            return;
        indent = indent ? indent : code_column(line.start, span_trim(line).start) + HANGING_INDENT;
        line.start = end;
    }
}

static void wrap(CodePane *pane, int columns)
{
    if (pane->arena && columns == pane->columns)
        return;
    arena_free(pane->arena);
    pane->arena = arena_new();
    pane->columns = columns;
    pane->rows.count = pane->rows.room = pane->seen = 0;
    if (pane->is_c)
        pane->tints = c_tints(pane->arena, pane->source);
    int number = 0;
    for (Span line = {0}; source_next_line(pane->source, &line);)
        wrap_line(pane, line, ++number);
}

/* The last row that starts no later than a byte, or with a line above 0, than that line's end. */
static int row_of(const CodePane *pane, int byte, int line)
{
    int low = 0;
    for (int high = pane->rows.count; high - low > 1;) {
        int middle = (low + high) / 2;
        const PaneRow *row = &pane->rows.items[middle];
        *((line ? row->line <= line : row->bytes.start <= byte) ? &low : &high) = middle;
    }
    return low;
}

static Stretch stretch_of_line(const CodePane *pane, int line)
{
    const char *text = pane->source->text;
    const char *end = text + pane->rows.items[row_of(pane, 0, line)].bytes.end;
    Span span = span_trim(span_whole_line((Span){pane->source, end, end}));
    return (Stretch){(int)(span.start - text), (int)(span.end - text)};
}

/* A short way back is mostly a loop. Then the text moves no more than it must, and a loop that fits comes to rest. */
static int top_for(int row, int top, int rows, int context)
{
    if (row >= top + context && row < top + rows - context)
        return top;
    bool just_above = row < top + context && row > top - rows / 2;
    return row - (just_above ? MIN(context, rows / 3) : rows / 3);
}

/* The pane moves only when the highlight does, so that the wheel can take it elsewhere. */
static void scroll(CodePane *pane, Stretch lit, int context)
{
    if (lit.end && lit.end != pane->seen)
        pane->top = top_for(row_of(pane, lit.start, 0), pane->top, pane->rows_in_view, context);
    pane->seen = lit.end;
    pane->top = MAX(0, MIN(pane->top, pane->rows.count - pane->rows_in_view));
    pane->cursor = MAX(pane->top, MIN(pane->cursor, MIN(pane->rows.count, pane->top + pane->rows_in_view) - 1));
}

static void toggle_breakpoint(const CodePane *pane, int row)
{
    if (row >= pane->rows.count)
        return;
    Handler toggle = pane->toggle_breakpoint;
    toggle.value = pane->rows.items[row].line;
    handler_run(toggle);
}

static bool on_event(void *target, const Event *event)
{
    CodePane *pane = target;
    SDL_Keycode key = event->kind == EVENT_KEY ? event->key : 0;
    int move =
        (key == SDLK_DOWN) - (key == SDLK_UP) + pane->rows_in_view * ((key == SDLK_PAGEDOWN) - (key == SDLK_PAGEUP));
    if (event->kind == EVENT_WHEEL) {
        pane->top -= (int)(ROWS_A_NOTCH * event->by.y);
    } else if (event->kind == EVENT_PRESS && event->button == SDL_BUTTON_LEFT) {
        toggle_breakpoint(pane, pane->top + (int)(event->at.y - event->rect.y) / pane->line_height);
    } else if (key == SDLK_RETURN) {
        toggle_breakpoint(pane, pane->cursor);
    } else if (move) {
        pane->cursor += move;
        pane->top = MAX(MIN(pane->top, pane->cursor), pane->cursor - pane->rows_in_view + 1);
    } else {
        return false;
    }
    return true;
}

void code_pane_draw(CodePane *pane, Ui *ui, Rect rect, PaneLook look)
{
    CodeFont font = code_font(ui, look.size);
    ui_card(ui, rect);
    Rect outer = ui_clip(ui, rect);
    Rect room = {rect.x + scaled(ui, 2), rect.y + scaled(ui, 8), MAX(0, rect.width - scaled(ui, 4)),
                 MAX(0, rect.height - scaled(ui, 16))};
    if (!pane->arena)
        pane->lines = span_line((Span){pane->source, pane->source->end, pane->source->end});
    int gutter = code_gutter_width(ui, &font, pane->lines) - (look.settings ? 0 : scaled(ui, 14));
    wrap(pane, MAX(FEWEST_COLUMNS, (room.width - gutter - scaled(ui, 8)) / font.cell));
    pane->line_height = font.line_height;
    pane->rows_in_view = MAX(1, room.height / font.line_height);
    pane->toggle_breakpoint = look.toggle_breakpoint;
    if (look.lit_line && pane->rows.count > 0)
        look.highlight.lit = stretch_of_line(pane, look.lit_line);
    scroll(pane, look.highlight.lit, look.context);
    ui_area(ui, room, (Area){pane->is_c && !look.settings ? "c" : "source", on_event, pane, .focus = FOCUS_BY_KEYS});
    if (pane->rows.count > pane->rows_in_view)
        ui_scroll_bar(ui, room, (double)pane->top / pane->rows.count, (double)pane->rows_in_view / pane->rows.count);
    cut_right(&room, scaled(ui, 8));
    for (int i = pane->top; i < pane->rows.count && room.height >= font.line_height; i++) {
        const PaneRow *row = &pane->rows.items[i];
        Rect strip = cut_top(&room, font.line_height);
        if (i == pane->cursor && ui_has_focus(ui, pane))
            canvas_outline(&ui->canvas, strip, scaled(ui, 6), scaled(ui, 2), BLUE);
        Rect beside = cut_left(&strip, gutter);
        if (!row->indent)
            code_draw_gutter(ui, &font, beside, row->line,
                             look.settings && settings_has_breakpoint(look.settings, row->line), look.settings);
        code_draw_row(ui, &font, &(CodeRow){pane->source->text, pane->tints, row->bytes, strip, -row->indent},
                      &look.highlight);
    }
    ui->canvas.clip = outer;
}
