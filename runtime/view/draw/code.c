#include "runtime/view/draw/code.h"

enum { TAB_STOP = 4, REPLACEMENT_CHARACTER = 0xFFFD };

CodeFont code_font(const Ui *ui, double size)
{
    Pen pen = {scaled(ui, size), INK, .mono = true};
    return (CodeFont){pen, MAX(1, (int)font_width(pen, "0")), pen.size * 7 / 5};
}

Colour tint_colour(char tint)
{
    switch (tint) {
    case TINT_KEYWORD: return PURPLE;
    case TINT_ACTION: return 0x1746B8;
    case TINT_VALUE: return 0xB04A00;
    case TINT_NAME: return TEAL;
    case TINT_COMMENT: return 0x6B7A8F;
    default: return INK;
    }
}

int code_next_column(int column, const char **at, const char *end)
{
    const char *start = *at;
    if (*start >= ' ' && *start <= '~') {
        ++*at;
        return column + 1;
    }
    return unicode_next(at, end) == '\t' ? (column / TAB_STOP + 1) * TAB_STOP : column + unicode_width(start, *at);
}

int code_column(const char *row_start, const char *place)
{
    int column = 0;
    while (row_start < place)
        column = code_next_column(column, &row_start, place);
    return column;
}

const char *code_wrap(const char *row_start, const char *line_end, int columns)
{
    const char *after_space = NULL;
    bool has_word = false;
    int column = 0;
    for (const char *at = row_start; at < line_end;) {
        const char *start = at;
        column = code_next_column(column, &at, line_end);
        bool is_space = *start == ' ';
        int room = is_space ? columns + 1 : columns;
        if (column > room && start > row_start)
            return after_space ? after_space : start;
        if (!is_space)
            has_word = true;
        if (has_word && (is_space || *start == '('))
            after_space = at;
    }
    return line_end;
}

Rect code_cells(const CodeFont *font, const CodeRow *row, Stretch stretch)
{
    const char *start = row->text + row->bytes.start;
    int from = code_column(start, row->text + MIN(stretch.start, row->bytes.end));
    int to = MAX(from + 1, code_column(start, row->text + MIN(stretch.end, row->bytes.end)));
    return (Rect){row->rect.x + (from - row->left) * font->cell, row->rect.y, (to - from) * font->cell,
                  row->rect.height};
}

/* A stretch shows on the line where it starts, and on the rest of that line if it is wrapped. */
static bool shows_in(Stretch stretch, const CodeRow *row)
{
    char after = row->text[row->bytes.end];
    bool ends_line = after == '\n' || after == '\0';
    if (stretch.end == 0 || stretch.start >= row->bytes.end + ends_line)
        return false;
    if (stretch.start >= row->bytes.start)
        return true;
    for (int at = row->bytes.start - 1; at >= stretch.start && stretch.end > row->bytes.start; at--)
        if (row->text[at] == '\n')
            return false;
    return stretch.end > row->bytes.start;
}

static void draw_characters(const Canvas *canvas, const CodeFont *font, const CodeRow *row)
{
    Pen pen = font->pen;
    const char *end = row->text + row->bytes.end;
    int column = 0;
    for (const char *at = row->text + row->bytes.start;
         at < end && (column - row->left) * font->cell < row->rect.width;) {
        const char *start = at;
        int next = code_next_column(column, &at, end);
        pen.colour = row->tints ? tint_colour(row->tints[start - row->text]) : INK;
        /* A combining accent takes no column: it goes over the letter before. */
        int drawn_at = next == column ? column - 1 : column;
        int character = unicode_next(&start, end);
        if (drawn_at >= row->left && character != ' ' && character != '\t') {
            Spot spot = {row->rect.x + (drawn_at - row->left) * font->cell, rect_centre(row->rect).y};
            font_character(canvas, pen, spot, unicode_is_printable(character) ? character : REPLACEMENT_CHARACTER);
        }
        column = next;
    }
}

static void draw_answer(Ui *ui, const CodeFont *font, const CodeRow *row, const Highlight *highlight)
{
    Pen pen = ui_bold(ui, TEXT_SMALL, WHITE);
    int width = (int)font_width(pen, highlight->answer) + scaled(ui, 16);
    Rect rect = row->rect;
    int after_text = code_cells(font, row, (Stretch){row->bytes.end, row->bytes.end}).x + font->cell;
    Rect tag = {MIN(after_text, rect.x + rect.width - width), rect.y + 1, width, rect.height - 2};
    /* Rather than cover the condition, it goes before it. */
    Rect lit = code_cells(font, row, highlight->lit);
    if (tag.x < lit.x + lit.width)
        tag.x = lit.x - width - font->cell / 2 >= rect.x ? lit.x - width - font->cell / 2 : tag.x;
    canvas_rounded(&ui->canvas, tag, rect.height, highlight->yes ? GREEN : SOFT_INK);
    font_centred(&ui->canvas, pen, rect_centre(tag), highlight->answer);
}

void code_draw_row(Ui *ui, const CodeFont *font, const CodeRow *row, const Highlight *highlight)
{
    if (!ui->canvas.pixels)
        return;
    int margin = scaled(ui, 3);
    Canvas text = canvas_within(&ui->canvas, rect_inset(row->rect, -margin));
    bool is_lit = highlight && shows_in(highlight->lit, row);
    if (is_lit) {
        Rect lit = code_cells(font, row, highlight->lit);
        lit = (Rect){lit.x - margin, lit.y, lit.width + 2 * margin, lit.height};
        canvas_rounded(&text, lit, scaled(ui, 6), highlight->failed ? PALE_RED : PALE_AMBER);
        canvas_outline(&text, lit, scaled(ui, 6), scaled(ui, 2), highlight->failed ? RED : AMBER);
    }
    draw_characters(&text, font, row);
    if (highlight && shows_in(highlight->skipped, row)) {
        Rect skipped = code_cells(font, row, highlight->skipped);
        canvas_fill(&text, skipped, faded(WHITE, 0.45));
        canvas_line(&text, (Spot){skipped.x - 2, skipped.y + 0.75 * skipped.height},
                    (Spot){skipped.x + skipped.width + 2, skipped.y + 0.3 * skipped.height}, scaled(ui, 2), RED);
    }
    if (is_lit && highlight->answer && highlight->lit.start >= row->bytes.start)
        draw_answer(ui, font, row, highlight);
}

static Pen number_pen(const CodeFont *font)
{
    return (Pen){font->pen.size * 5 / 6, 0x8794A7, .mono = true};
}

int code_gutter_width(const Ui *ui, const CodeFont *font, int lines)
{
    return scaled(ui, 28) + (int)font_width(number_pen(font), arena_printf(ui->arena, "%d", MAX(lines, 10)));
}

void code_draw_gutter(Ui *ui, const CodeFont *font, Rect rect, int number, bool breakpoint, bool settable)
{
    Spot mark = {rect.x + scaled(ui, 10), rect_centre(rect).y};
    const char *label = arena_printf(ui->arena, "%d", number);
    Pen pen = number_pen(font);
    font_text(&ui->canvas, pen, (Spot){rect.x + rect.width - scaled(ui, 9) - font_width(pen, label), mark.y}, label);
    if (breakpoint)
        canvas_disc(&ui->canvas, mark, scaled(ui, 7), RED);
    else if (settable && ui_hovers(ui, rect))
        canvas_ring(&ui->canvas, mark, scaled(ui, 6), 1.5 * ui->scale, faded(RED, 0.6));
}

enum { ROWS_A_NOTCH = 3, HANGING_INDENT = 2, FEWEST_COLUMNS = 8 };

void code_pane_show(CodePane *pane, const Source *source, const char *tints, TintScanner *scan_tints)
{
    arena_free(pane->arena);
    *pane = (CodePane){source, tints, scan_tints, .top = pane->top, .cursor = pane->cursor};
}

static void wrap_line(CodePane *pane, Span line, int number)
{
    const char *text = pane->source->text;
    for (int indent = 0;; indent = MIN(indent, pane->columns / 2)) {
        const char *end = code_wrap(line.start, line.end, pane->columns - indent);
        ARRAY_PUSH(pane->arena, pane->rows, (PaneRow){{(int)(line.start - text), (int)(end - text)}, number, indent});
        if (end == line.end)
            return;
        if (indent == 0)
            indent = code_column(line.start, span_trim(line).start) + HANGING_INDENT;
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
    if (pane->scan_tints)
        pane->tints = pane->scan_tints(pane->arena, pane->source);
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
        if (line ? row->line <= line : row->bytes.start <= byte)
            low = middle;
        else
            high = middle;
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
        pane->scrolled += wheel_pixels(event, ROWS_A_NOTCH * pane->line_height) / pane->line_height;
        pane->top -= (int)pane->scrolled;
        pane->scrolled -= (int)pane->scrolled;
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
    Rect room = ui_inset(ui, rect, GAP_TIGHT);
    if (!pane->arena)
        pane->lines = span_line((Span){pane->source, pane->source->end, pane->source->end});
    int gutter = code_gutter_width(ui, &font, pane->lines) - (look.settings ? 0 : scaled(ui, 14));
    wrap(pane, MAX(FEWEST_COLUMNS, (room.width - gutter - ui->size.tight_gap) / font.cell));
    pane->line_height = font.line_height;
    pane->rows_in_view = MAX(1, room.height / font.line_height);
    pane->toggle_breakpoint = look.toggle_breakpoint;
    if (look.lit_line && pane->rows.count > 0)
        look.highlight.lit = stretch_of_line(pane, look.lit_line);
    scroll(pane, look.highlight.lit, look.context);
    ui_area(ui, room, (Area){look.name, on_event, pane, .focus = FOCUS_BY_KEYS});
    size_t size = MIN((size_t)(pane->source->end - pane->source->text), (size_t)LONGEST_IN_WORDS);
    ui_mirror_words(ui, room, arena_copy(ui->arena, pane->source->text, size));
    if (pane->rows.count > pane->rows_in_view)
        ui_scroll_bar(ui, room, (double)pane->top / pane->rows.count, (double)pane->rows_in_view / pane->rows.count);
    room.width -= ui->size.tight_gap; /* for the bar */
    Layout column = ui_column(ui, room, GAP_NONE);
    for (int i = pane->top; i < pane->rows.count && column.rest.height >= font.line_height; i++) {
        const PaneRow *row = &pane->rows.items[i];
        Layout strip = ui_row(ui, layout_next(&column, font.line_height), GAP_NONE);
        if (i == pane->cursor && ui_has_focus(ui, pane))
            canvas_outline(&ui->canvas, strip.rest, scaled(ui, 6), scaled(ui, 2), BLUE);
        Rect beside = layout_next(&strip, gutter);
        if (!row->indent)
            code_draw_gutter(ui, &font, beside, row->line,
                             look.settings && settings_has_breakpoint(look.settings, row->line), look.settings);
        code_draw_row(ui, &font, &(CodeRow){pane->source->text, pane->tints, row->bytes, strip.rest, -row->indent},
                      &look.highlight);
    }
    ui->canvas.clip = outer;
}
