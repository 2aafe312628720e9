#include "tools/studio/text/text_pane.h"

#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"

#include <limits.h>

enum { FIELD_SIZE = 16, FEWEST_COLUMNS = 4, LONGEST_FOR_TESTS = 2000 };
enum { SELECTED = 0xB9D5FF, SELECTED_ELSEWHERE = 0xDCE3EC, CURSORS_LINE = 0xF3F7FE };

static void free_pane(void *thing)
{
    TextPane *pane = thing;
    insight_let_go(pane->typing.insight);
    rows_free(&pane->rows);
}

TextPane *text_pane_new(Arena *arena, TextKind kind, const char *name, Document *document)
{
    TextPane *pane = ARENA_NEW(arena, TextPane, 1);
    *pane = (TextPane){.document = document, .typing = {document, .kind = kind}, .name = name};
    arena_defer(arena, free_pane, pane);
    return pane;
}

static void free_document(void *document)
{
    document_free(document);
}

TextPane *text_field_new(Arena *arena, TextKind kind, const char *name, const char *text)
{
    Document *document = document_new(name, text);
    arena_defer(arena, free_document, document);
    if (kind == TEXT_ONE_LINE)
        document_select(document, 0, document_size(document));
    return text_pane_new(arena, kind, name, document);
}

void text_pane_select(TextPane *pane, Range range)
{
    document_select(pane->document, range.start, range.end);
    pane->typing.written_revision = pane->followed.revision = 0;
    if (pane->ui)
        ui_focus(pane->ui, pane);
}

void text_pane_apply(TextPane *pane, Change change)
{
    typing_apply(&pane->typing, change);
    pane->followed.revision = 0;
    if (pane->ui && !pane->ui->focus.run)
        ui_focus(pane->ui, pane);
}

static bool is_code(const TextPane *pane)
{
    return pane->typing.kind >= TEXT_C;
}

static CodeRow code_row_of(const TextPane *pane, int index)
{
    const TextRow *row = &pane->rows.all.items[index];
    int height = pane->font.line_height;
    int scrolled = (pane->view.x - (int)pane->origin.x) / pane->font.cell;
    return (CodeRow){text_pane_text(pane),
                     NULL,
                     {row->bytes.start, row->bytes.end},
                     {pane->view.x, (int)pane->origin.y + index * height, pane->view.width, height},
                     scrolled - row->indent};
}

Rect text_pane_cells(const TextPane *pane, Range range)
{
    CodeRow row = code_row_of(pane, rows_index_at(&pane->rows, range.start));
    return code_cells(&pane->font, &row, (Stretch){range.start, range.end});
}

Rect text_pane_row_end(const TextPane *pane, int place)
{
    CodeRow row = code_row_of(pane, rows_index_at(&pane->rows, place));
    return code_cells(&pane->font, &row, (Stretch){row.bytes.end, row.bytes.end});
}

static void reveal(TextPane *pane, int place, int rows_round)
{
    int height = pane->font.line_height;
    int top = rows_index_at(&pane->rows, place) * height;
    int margin = MIN(rows_round * height, MAX(0, (pane->view.height - height) / 2));
    pane->scroll.offset = MIN(MAX(pane->scroll.offset, top + height + margin - pane->view.height), top - margin);
}

/* It scrolls only when the cursor or the run moves, so that the wheel can take it elsewhere. */
static void follow(TextPane *pane)
{
    const Document *document = pane->document;
    Stretch lit = pane->highlight.lit;
    if (pane->followed.revision != document->revision || pane->followed.cursor != document->cursor ||
        (pane->followed.had_cursor && pane->followed.height != pane->view.height && !pane->drag_clicks))
        reveal(pane, document->cursor, pane->drag_clicks ? 0 : 1);
    else if (lit.end && lit.start + 1 != pane->followed.lit)
        reveal(pane, MIN(lit.start, document_size(document)), 2);
    int height = (pane->rows.all.count + is_code(pane)) * pane->font.line_height;
    pane->scroll.offset = MAX(0, MIN(pane->scroll.offset, height - pane->view.height));
    int cursor_top = rows_index_at(&pane->rows, document->cursor) * pane->font.line_height - pane->scroll.offset;
    pane->followed.revision = document->revision;
    pane->followed.cursor = document->cursor;
    pane->followed.lit = lit.end ? lit.start + 1 : 0;
    pane->followed.height = pane->view.height;
    pane->followed.had_cursor = cursor_top >= 0 && cursor_top < pane->view.height;
}

/* A line's end counts as one cell. */
static void paint_range(const TextPane *pane, const CodeRow *row, Range range, Colour colour)
{
    int row_end = row->bytes.end + (row->text[row->bytes.end] == '\n');
    Stretch part = {MAX(range.start, row->bytes.start), MIN(range.end, row->bytes.end)};
    if (part.start >= MIN(range.end, row_end))
        return;
    Rect cells = code_cells(&pane->font, row, part);
    cells.width += range.end > part.end && row_end > part.end && part.end > part.start ? pane->font.cell / 2 : 0;
    canvas_fill(&pane->ui->canvas, cells, colour);
}

static void mark_matches(const TextPane *pane, const CodeRow *row)
{
    Range rest = {row->bytes.start, row->bytes.end};
    for (Range match; (match = place_find(&pane->document->source, pane->sought, rest)).end; rest.start = match.end)
        paint_range(pane, row, match, PALE_AMBER);
}

static void draw_row(TextPane *pane, Ui *ui, int index, Rect gutter)
{
    const Document *document = pane->document;
    const TextRow *wrapped = &pane->rows.all.items[index];
    CodeRow row = code_row_of(pane, index);
    Range selection = document_selection(document);
    bool focused = ui_has_focus(ui, pane);
    row.tints = is_code(pane) ? insight_tints(typing_insight(&pane->typing)) : NULL;
    gutter.y = row.rect.y;
    gutter.height = row.rect.height;
    if (is_code(pane) && selection.start == selection.end && wrapped->line == document_line_at(document, selection.end))
        canvas_fill(&ui->canvas, (Rect){gutter.x, gutter.y, gutter.width + row.rect.width, gutter.height},
                    CURSORS_LINE);
    if (pane->sought)
        mark_matches(pane, &row);
    /* The run's light would hide a selection. */
    bool has_selection =
        selection.start < selection.end && selection.start <= row.bytes.end && selection.end > row.bytes.start;
    if (focused || is_code(pane))
        paint_range(pane, &row, selection, focused || pane->sought ? SELECTED : SELECTED_ELSEWHERE);
    code_draw_row(ui, &pane->font, &row, has_selection && focused ? &(Highlight){0} : &pane->highlight);
    int number = wrapped->line + 1;
    if (is_code(pane) && (index == 0 || wrapped[-1].line != wrapped->line))
        code_draw_gutter(ui, &pane->font, gutter, number,
                         document->settings && settings_has_breakpoint(document->settings, number), document->settings);
}

static void draw_rows(TextPane *pane, Ui *ui, Rect gutter)
{
    int first = pane->scroll.offset / pane->font.line_height;
    int last = MIN(pane->rows.all.count - 1, (pane->scroll.offset + pane->view.height) / pane->font.line_height);
    for (int index = first; index <= last; index++)
        draw_row(pane, ui, index, gutter);
    Rect caret = text_pane_cells(pane, (Range){pane->document->cursor, pane->document->cursor});
    if (pane->placeholder && !*text_pane_text(pane)) {
        Rect room = {caret.x + scaled(ui, 4), caret.y, MAX(0, pane->view.width - scaled(ui, 4)), pane->view.height};
        ui_paragraph(ui, &room, (Pen){pane->font.pen.size - 1, .colour = SOFT_INK}, _(pane->placeholder));
    }
    /* Where the palette writes must show even while the focus is elsewhere. */
    if (ui_has_focus(ui, pane) || is_code(pane))
        canvas_fill(&ui->canvas, (Rect){caret.x - 1, caret.y + 1, scaled(ui, 2), caret.height - 2},
                    ui_has_focus(ui, pane) ? INK : FAINT);
}

static void add_area(TextPane *pane, Ui *ui, Rect rect)
{
    Area area = {pane->name, pane_listen, pane, FOCUS_TYPING,
                 pane_is_on_numbers(pane, ui->pointer) ? POINTER_HAND : POINTER_TEXT};
    const char *words =
        document_size(pane->document) < LONGEST_FOR_TESTS ? document_copy(pane->document, ui->arena)->text : NULL;
    ui_add_zone(ui, (Zone){ZONE_AREA, rect, .area = area, .handler.target = pane, .words = words});
}

static void draw_one_line(TextPane *pane, Ui *ui, Rect rect)
{
    int cell = pane->font.cell;
    int left = (pane->view.x - (int)pane->origin.x) / cell;
    add_area(pane, ui, rect);
    pane->view = rect_inset(rect, MAX(0, (rect.height - pane->font.line_height) / 2));
    rows_update(&pane->rows, pane->document, INT_MAX / 2, false);
    int columns = MAX(1, pane->view.width / cell);
    int column = rows_column_at(&pane->rows, pane->document, pane->document->cursor);
    int spare = rows_column_at(&pane->rows, pane->document, document_size(pane->document)) - columns;
    left = MAX(0, MIN(MIN(MAX(left, column - columns), column), spare));
    pane->origin = (Spot){pane->view.x - left * cell, pane->view.y};
    Rect clip = ui_clip(ui, rect_inset(pane->view, -2));
    draw_rows(pane, ui, (Rect){0});
    ui->canvas.clip = clip;
}

static void draw_lines(TextPane *pane, Ui *ui, Rect rect)
{
    Rect room = ui_scroll_begin(ui, rect, &pane->scroll);
    pane->view = (Rect){rect.x, rect.y, room.width, rect.height};
    int lines = MAX(10, document_line_count(pane->document));
    Rect gutter = cut_left(&pane->view, is_code(pane) ? code_gutter_width(ui, &pane->font, lines) : scaled(ui, 2));
    rows_update(&pane->rows, pane->document, MAX(FEWEST_COLUMNS, pane->view.width / pane->font.cell - 1),
                is_code(pane));
    follow(pane);
    pane->origin = (Spot){pane->view.x, rect.y - pane->scroll.offset};
    add_area(pane, ui, (Rect){rect.x, rect.y, room.width, rect.height});
    draw_rows(pane, ui, gutter);
    room.y = (int)pane->origin.y + (pane->rows.all.count + is_code(pane)) * pane->font.line_height;
    ui_scroll_end(ui, &pane->scroll, room);
}

void text_pane_draw(TextPane *pane, Ui *ui, Rect rect)
{
    pane->ui = ui;
    pane->font = code_font(ui, is_code(pane) ? CODE_SIZE : FIELD_SIZE);
    if (!is_code(pane)) {
        canvas_rounded(&ui->canvas, rect, scaled(ui, 8), WHITE);
        canvas_outline(&ui->canvas, rect, scaled(ui, 8), scaled(ui, 2), ui_has_focus(ui, pane) ? BLUE : FAINT);
    }
    if (pane->typing.kind == TEXT_ONE_LINE)
        draw_one_line(pane, ui, rect);
    else
        draw_lines(pane, ui, is_code(pane) ? rect : rect_inset(rect, scaled(ui, 6)));
}
