#include "tools/studio/text/text_pane.h"

#include "tools/studio/text/card_look.h"

#include <limits.h>
#include <math.h>

enum { FIELD_SIZE = 16 };
enum { SELECTED = 0xB9D5FF, SELECTED_ELSEWHERE = 0xDCE3EC, CURSORS_LINE = 0xF3F7FE };

static void free_typing(void *typing)
{
    typing_free(typing);
}

TextPane *text_pane_new(Arena *arena, TextKind kind, const char *name, Document *document)
{
    static const ProgramLanguage no_language = {0};
    TextPane *pane = ARENA_NEW(arena, TextPane, 1);
    *pane = (TextPane){
        .document = document, .typing = {document, kind, .language = &no_language}, .name = name, .rows.arena = arena};
    arena_defer(arena, free_typing, &pane->typing);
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
    text_pane_apply_both(pane, change, (Change){0});
}

void text_pane_apply_both(TextPane *pane, Change first, Change second)
{
    if (pane->is_read_only)
        return;
    typing_apply(&pane->typing, first, second);
    pane->followed.revision = 0;
    if (pane->ui && !pane->ui->focus.run)
        ui_focus(pane->ui, pane);
}

static bool is_code(const TextPane *pane)
{
    return pane->typing.kind == TEXT_PROGRAM;
}

bool text_pane_is_karel(TextPane *pane)
{
    const Analysis *analysis = typing_analysed(&pane->typing)->analysis;
    return analysis && edit_tree(analysis)->language == KAREL_LANGUAGE_KAREL;
}

/* Nobody builds a text so long by dragging, and it is quicker without. */
enum { LONGEST_TILED = 100000 };

static const Tiles *tiles_of(TextPane *pane)
{
    static const Tiles none = {0};
    bool is_tiled = is_code(pane) && document_size(pane->document) <= LONGEST_TILED;
    return is_tiled ? analysed_tiles(typing_analysed(&pane->typing)) : &none;
}

enum { GRIP_DOTS = 7, TILE_MARGIN = 6, TILE_ARROW = 15 }; /* to be scaled */

/* Does nothing if nothing has changed. */
static void update_rows(TextPane *pane, int columns)
{
    Rows *rows = &pane->rows;
    const Tiles *tiles = tiles_of(pane);
    bool has_dots = tiles->analysis && text_pane_is_karel(pane) && !pane->is_read_only;
    int lead = scaled(pane->ui, PICTURE_WIDTH + TILE_MARGIN + (has_dots ? GRIP_DOTS : 0));
    bool is_same_text = rows->revision == pane->document->revision && rows->analysis == pane->typing.analyses;
    if (is_same_text && rows->columns == columns && rows->lead == lead && rows->cell == pane->font.cell)
        return;
    rows->revision = pane->document->revision;
    rows->analysis = pane->typing.analyses;
    rows->columns = columns;
    rows->lead = lead;
    rows->cell = pane->font.cell;
    rows->tile_starts.count = 0;
    ARRAY_EACH (const Tile, tile, tiles->all)
        ARRAY_PUSH(rows->arena, rows->tile_starts, tile->range.start);
    rows_wrap(rows, pane->document, columns, is_code(pane));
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

static Rect cells_in_row(const TextPane *pane, const CodeRow *row, Range range)
{
    Rect cells = code_cells(&pane->font, row, (Stretch){range.start, range.end});
    int first = MIN(range.start, row->bytes.end) + 1;
    cells.x += rows_leads_in(&pane->rows, row->bytes.start, first);
    cells.width += rows_leads_in(&pane->rows, first, MAX(first, MIN(range.end, row->bytes.end)));
    return cells;
}

Rect text_pane_cells(const TextPane *pane, Range range)
{
    CodeRow row = code_row_of(pane, rows_index_at(&pane->rows, range.start));
    return cells_in_row(pane, &row, range);
}

int text_pane_gap_x(const TextPane *pane, int place)
{
    int picture = rows_leads_in(&pane->rows, place, place + 1);
    int x = text_pane_cells(pane, (Range){place, place}).x;
    return picture ? x - picture : x + scaled(pane->ui, pane->rows.tile_starts.count ? TILE_MARGIN + 2 : 0);
}

/* It says that a tap changes the count or the condition, where there is room for it. */
static bool has_arrow(TextPane *pane, const Tile *tile)
{
    bool ends_line = tile->operand.end && strchr("\n", text_pane_text(pane)[tile->operand.end]);
    return ends_line && text_pane_is_karel(pane) && !pane->is_read_only;
}

static Rect tile_paper(TextPane *pane, const Tile *tile, const CodeRow *row)
{
    const Ui *ui = pane->ui;
    Rect rect = cells_in_row(pane, row, (Range){MAX(tile->range.start, row->bytes.start), tile->range.end});
    int lead = tile->range.start >= row->bytes.start ? pane->rows.lead : scaled(ui, TILE_MARGIN);
    int tail = scaled(ui, TILE_MARGIN + (has_arrow(pane, tile) && tile->range.end <= row->bytes.end ? TILE_ARROW : 0));
    return (Rect){rect.x - lead, rect.y, lead + rect.width + tail, rect.height};
}

Rect text_pane_tile_rect(TextPane *pane, const Tile *tile)
{
    CodeRow row = code_row_of(pane, rows_index_at(&pane->rows, tile->range.start));
    return tile_paper(pane, tile, &row);
}

/* The indexes of the tiles that have a part in a row. */
static Range tiles_in_row(TextPane *pane, const CodeRow *row)
{
    const Tiles *tiles = tiles_of(pane);
    if (!tiles->all.items)
        return (Range){0};
    Range indexes = {rows_tiles_before(&pane->rows, row->bytes.start), rows_tiles_before(&pane->rows, row->bytes.end)};
    if (indexes.start > 0 && tiles->all.items[indexes.start - 1].range.end > row->bytes.start)
        indexes.start--;
    return indexes;
}

/* False if there is no row there. */
static bool find_row(const TextPane *pane, Spot spot, CodeRow *row)
{
    int index = (int)floor((spot.y - pane->origin.y) / pane->font.line_height);
    if (pane->is_read_only || index < 0 || index >= pane->rows.all.count)
        return false;
    *row = code_row_of(pane, index);
    return true;
}

const Tile *text_pane_tile_at(TextPane *pane, Spot spot)
{
    const Tile *tiles = tiles_of(pane)->all.items;
    CodeRow row;
    if (!tiles || !find_row(pane, spot, &row))
        return NULL;
    Range indexes = tiles_in_row(pane, &row);
    for (int i = indexes.end - 1; i >= indexes.start; i--) {
        const Tile *tile = &tiles[i];
        Rect rect = tile_paper(pane, tile, &row);
        rect.width += pane->ui->size.tight_gap; /* A tap between two is meant for one of them. */
        if (rect_contains(rect, spot))
            return tile;
    }
    return NULL;
}

static bool is_on_picture(TextPane *pane, Spot spot)
{
    const Tile *tile = text_pane_tile_at(pane, spot);
    if (!tile)
        return false;
    Rect picture = text_pane_tile_rect(pane, tile);
    picture.width = pane->rows.lead - scaled(pane->ui, TILE_MARGIN);
    return rect_contains(picture, spot);
}

bool text_pane_grips(TextPane *pane, Spot spot, bool by_finger)
{
    const Tile *tile = text_pane_tile_at(pane, spot);
    if (!tile || tile->is_comment || (text_pane_is_karel(pane) && !by_finger))
        return is_on_picture(pane, spot);
    return by_finger || rect_contains(text_pane_tile_rect(pane, tile), spot);
}

/* A blank line that is all of a block's body, or of Robotín's main program, invites a card. Else this has no width. */
static Rect empty_slot(TextPane *pane, const CodeRow *row)
{
    const Tiles *tiles = tiles_of(pane);
    int next = rows_tiles_before(&pane->rows, row->bytes.start);
    bool is_blank = place_after_blanks(&pane->document->source, row->bytes.start) >= row->bytes.end;
    if (pane->is_read_only || !tiles->all.items || next >= tiles->all.count || !is_blank)
        return (Rect){0};
    const Tile *below = &tiles->all.items[next];
    bool is_empty_main = next == 0 && below->word.line == LINE_DEFINE && !text_pane_is_karel(pane);
    bool is_empty_body = below->opener < next && (below->opener == next - 1 || below[-1].word.line == LINE_ELSE);
    Rect rect = cells_in_row(pane, row, (Range){row->bytes.end, row->bytes.end});
    int room = pane->view.x + pane->view.width - rect.x;
    rect.width = is_empty_main || is_empty_body ? MAX(1, MIN(room, 6 * pane->ui->size.control)) : 0;
    return rect;
}

bool text_pane_is_in_slot(TextPane *pane, int place)
{
    CodeRow row = code_row_of(pane, rows_index_at(&pane->rows, place));
    return empty_slot(pane, &row).width > 0;
}

static void reveal(TextPane *pane, int place, int rows_round)
{
    int height = pane->font.line_height;
    int top = rows_index_at(&pane->rows, place) * height;
    int margin = MIN(rows_round * height, MAX(0, (pane->view.height - height) / 2));
    pane->scroll.offset = MIN(MAX(pane->scroll.offset, top + height + margin - pane->view.height), top - margin);
}

/* Code has a little room under its last line. */
static int text_height(const TextPane *pane)
{
    return pane->rows.all.count * pane->font.line_height + (is_code(pane) ? pane->font.pen.size : 0);
}

/* It scrolls only when the cursor or the run moves, so that the wheel can take it elsewhere. */
static void follow(TextPane *pane)
{
    const Document *document = pane->document;
    Stretch lit = pane->highlight.lit;
    bool has_moved = pane->followed.revision != document->revision || pane->followed.cursor != document->cursor;
    bool is_resized = pane->followed.height != pane->view.height && !pane->drag_clicks;
    bool is_unread =
        pane->scroll.offset == 0 && !document_can_undo(document) && document->cursor == document_size(document);
    if (has_moved || (is_resized && pane->followed.had_cursor && !is_unread))
        reveal(pane, document->cursor, pane->drag_clicks ? 0 : 1);
    else if (lit.end && lit.start + 1 != pane->followed.lit)
        reveal(pane, MIN(lit.start, document_size(document)), 2);
    int height = text_height(pane);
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
    Rect cells = cells_in_row(pane, row, (Range){part.start, part.end});
    bool takes_line_end = range.end > part.end && row_end > part.end;
    if (takes_line_end && part.end > part.start)
        cells.width += pane->font.cell / 2;
    canvas_fill(&pane->ui->canvas, cells, colour);
}

static void mark_matches(const TextPane *pane, const CodeRow *row)
{
    Range rest = {row->bytes.start, row->bytes.end};
    for (Range match; (match = place_find(&pane->document->source, pane->sought, rest)).end; rest.start = match.end)
        paint_range(pane, row, match, PALE_AMBER);
}

static Colour tile_colour(const Tiles *tiles, const Tile *tile)
{
    return word_colour(&tiles->all.items[tile->opener].word);
}

/* A bar joins the first line of a block to its last. A subroutine lies on a band. */
static void draw_extents(TextPane *pane, Ui *ui)
{
    const Tiles *tiles = tiles_of(pane);
    ARRAY_EACH (const Tile, tile, tiles->all) {
        const Tile *last = &tiles->all.items[tile->last];
        bool is_subroutine = tile->word.line == LINE_DEFINE && !text_pane_is_karel(pane);
        if (last == tile && !is_subroutine)
            continue;
        Rect rect = text_pane_tile_rect(pane, tile);
        int bottom = text_pane_cells(pane, (Range){last->range.end, last->range.end}).y + rect.height;
        if (is_subroutine)
            canvas_rounded(&ui->canvas,
                           (Rect){rect.x, rect.y + 1, pane->view.x + pane->view.width - rect.x, bottom - rect.y - 2},
                           scaled(ui, 8), faded(TEAL, 0.14));
        else
            canvas_fill(&ui->canvas,
                        (Rect){rect.x, rect.y + rect.height / 2, scaled(ui, 11), bottom - rect.y - rect.height},
                        tile_colour(tiles, tile));
    }
}

static void draw_grip_dots(Ui *ui, Rect tab)
{
    for (int dot = 0; dot < 6; dot++) {
        int down = dot / 2 - 1;
        Spot at = {tab.x + (4 + 3.5 * (dot % 2)) * ui->scale, rect_centre(tab).y + 4.5 * down * ui->scale};
        canvas_disc(&ui->canvas, at, 1.1 * ui->scale, faded(WHITE, 0.7));
    }
}

static void draw_operand(TextPane *pane, Ui *ui, const Tile *tile, Rect paper, const CodeRow *row)
{
    Rect field = cells_in_row(pane, row, (Range){MAX(tile->operand.start, row->bytes.start), tile->operand.end});
    int margin = scaled(ui, 3);
    bool shows_arrow = has_arrow(pane, tile) && tile->operand.end <= row->bytes.end;
    field = (Rect){field.x - margin, paper.y + margin,
                   field.width + 2 * margin + (shows_arrow ? scaled(ui, TILE_ARROW) : 0), paper.height - 2 * margin};
    canvas_rounded(&ui->canvas, field, scaled(ui, 6), WHITE);
    canvas_outline(&ui->canvas, field, scaled(ui, 6), scaled(ui, 1), mixed(WHITE, tint_colour(TINT_VALUE), 0.45));
    if (shows_arrow)
        font_centred(&ui->canvas, ui_pen(ui, TEXT_SMALL, tint_colour(TINT_VALUE)),
                     (Spot){field.x + field.width - scaled(ui, TILE_ARROW) * 0.6, rect_centre(field).y}, "▾");
}

/* Robotín's letters are too small to show where the run stands. */
static void light_tile(const TextPane *pane, Ui *ui, Rect paper)
{
    const Highlight *highlight = &pane->highlight;
    canvas_rounded(&ui->canvas, paper, scaled(ui, 7), faded(highlight->failed ? RED : YELLOW, 0.3));
    canvas_outline(&ui->canvas, rect_inset(paper, -2), scaled(ui, 9), scaled(ui, 4), highlight->failed ? RED : AMBER);
    if (!highlight->answer)
        return;
    Spot corner = {paper.x + paper.width - scaled(ui, 8), paper.y + scaled(ui, 6)};
    canvas_disc(&ui->canvas, corner, scaled(ui, 8), highlight->yes ? GREEN : RED);
    font_centred(&ui->canvas, ui_bold(ui, 11, WHITE), corner, highlight->yes ? "✓" : "✗");
}

static void draw_tile(TextPane *pane, Ui *ui, const Tiles *tiles, int index, const CodeRow *row)
{
    const Tile *tile = &tiles->all.items[index];
    Rect paper = tile_paper(pane, tile, row);
    int tab = tile->range.start >= row->bytes.start ? pane->rows.lead - scaled(ui, TILE_MARGIN) : 0;
    if (tab)
        ui_add_zone(ui, (Zone){ZONE_WORDS,
                               {paper.x, paper.y, tab, paper.height},
                               .area.name = arena_printf(ui->arena, "tile %d", index + 1)});
    paper.y += scaled(ui, 1.5);
    paper.height -= scaled(ui, 3);
    if (tile->is_comment)
        paper.width = tab;
    draw_card_face(ui, paper, tab, &tile->word, tile_colour(tiles, tile));
    if (tab > scaled(ui, PICTURE_WIDTH + 1))
        draw_grip_dots(ui, paper);
    bool is_karel = text_pane_is_karel(pane);
    if (is_karel && !pane->is_read_only && tile->operand.end > row->bytes.start && tile->operand.start < row->bytes.end)
        draw_operand(pane, ui, tile, paper, row);
    Stretch lit = pane->highlight.lit;
    if (!is_karel && lit.end && lit.start >= tile->range.start && lit.start < tile->range.end)
        light_tile(pane, ui, paper);
}

static void draw_tiles(TextPane *pane, Ui *ui, const CodeRow *row)
{
    const Tiles *tiles = tiles_of(pane);
    Range indexes = tiles_in_row(pane, row);
    for (int i = indexes.start; tiles->all.items && i < indexes.end; i++)
        draw_tile(pane, ui, tiles, i, row);
    Rect slot = empty_slot(pane, row);
    if (!slot.width)
        return;
    canvas_outline(&ui->canvas, rect_inset(slot, scaled(ui, 2)), scaled(ui, 7), scaled(ui, 1.5), FAINT);
    const char *caption = text_pane_is_karel(pane) ? _("drag cards or lines here") : _("main program");
    ui_label(ui, slot, ui_pen(ui, 13, SOFT_INK), ALIGN_CENTRE, caption);
}

/* A stretch at a time, from one tile to the next. */
static void draw_letters(TextPane *pane, Ui *ui, const CodeRow *row, Highlight highlight)
{
    const Rows *rows = &pane->rows;
    if (rows->tile_starts.count > 0 && !text_pane_is_karel(pane))
        highlight.lit = (Stretch){0};
    CodeRow part = *row;
    do {
        int letter = MIN(place_after_blanks(&pane->document->source, part.bytes.start), row->bytes.end);
        int next = rows_tiles_before(rows, letter + 1);
        part.bytes.end =
            next < rows->tile_starts.count ? MIN(rows->tile_starts.items[next], row->bytes.end) : row->bytes.end;
        int shift = code_column(row->text + row->bytes.start, row->text + part.bytes.start) * rows->cell +
                    rows_leads_in(rows, row->bytes.start, letter + 1);
        part.rect = (Rect){row->rect.x + shift, row->rect.y, MAX(0, row->rect.width - shift), row->rect.height};
        code_draw_row(ui, &pane->font, &part, &highlight);
        part.bytes.start = part.bytes.end;
    } while (part.bytes.end < row->bytes.end);
}

static void draw_row(TextPane *pane, Ui *ui, int index, Rect gutter)
{
    const Document *document = pane->document;
    const TextRow *wrapped = &pane->rows.all.items[index];
    CodeRow row = code_row_of(pane, index);
    Range selection = document_selection(document);
    bool focused = ui_has_focus(ui, pane);
    row.tints = is_code(pane) ? analysed_tints(typing_analysed(&pane->typing)) : NULL;
    gutter.y = row.rect.y;
    gutter.height = row.rect.height;
    draw_tiles(pane, ui, &row);
    if (pane->sought)
        mark_matches(pane, &row);
    /* The run's light would hide a selection. */
    bool has_selection =
        selection.start < selection.end && selection.start <= row.bytes.end && selection.end > row.bytes.start;
    Colour colour = focused || pane->sought ? SELECTED : SELECTED_ELSEWHERE;
    if (focused || is_code(pane))
        paint_range(pane, &row, selection, colour);
    draw_letters(pane, ui, &row, has_selection && focused ? (Highlight){0} : pane->highlight);
    int number = wrapped->line + 1;
    bool starts_line = index == 0 || wrapped[-1].line != wrapped->line;
    if (is_code(pane) && starts_line) {
        bool has_breakpoint = document->settings && settings_has_breakpoint(document->settings, number);
        code_draw_gutter(ui, &pane->font, gutter, number, has_breakpoint, document->settings);
    }
}

static void mark_cursors_line(const TextPane *pane, Ui *ui)
{
    Range line = document_line_round(pane->document, pane->document->cursor);
    Rect first = text_pane_cells(pane, (Range){line.start, line.start});
    Rect last = text_pane_cells(pane, (Range){line.end, line.end});
    canvas_fill(&ui->canvas, (Rect){pane->area.x, first.y, pane->area.width, last.y + last.height - first.y},
                CURSORS_LINE);
}

static void draw_rows(TextPane *pane, Ui *ui, Rect gutter)
{
    if (is_code(pane) && !pane->is_read_only && pane->document->anchor == pane->document->cursor)
        mark_cursors_line(pane, ui);
    if (ui->canvas.pixels)
        draw_extents(pane, ui);
    int first = pane->scroll.offset / pane->font.line_height;
    int last = MIN(pane->rows.all.count - 1, (pane->scroll.offset + pane->view.height) / pane->font.line_height);
    for (int index = first; index <= last; index++)
        draw_row(pane, ui, index, gutter);
    Rect caret = text_pane_cells(pane, (Range){pane->document->cursor, pane->document->cursor});
    if (pane->placeholder && !*text_pane_text(pane)) {
        int indent = ui->size.tight_gap;
        int top = caret.y + (caret.height - pane->font.pen.size * 7 / 5) / 2;
        Rect room = {caret.x + indent, top, MAX(0, pane->view.width - indent), pane->view.height};
        Layout column = ui_column(ui, room, GAP_NONE);
        layout_text(&column, (Pen){pane->font.pen.size - 1, .colour = SOFT_INK}, _(pane->placeholder));
    }
    Range selection = document_selection(pane->document);
    if (ui_has_focus(ui, pane))
        ui->typed = (Typed){text_pane_text(pane), selection.start, selection.end, caret};
    /* Where the palette writes must show even while the focus is elsewhere. */
    int height = MIN(caret.height - 2, pane->font.pen.size * 7 / 5);
    if ((ui_has_focus(ui, pane) || is_code(pane)) && !pane->is_read_only)
        canvas_fill(&ui->canvas, (Rect){caret.x - 1, caret.y + (caret.height - height) / 2, scaled(ui, 2), height},
                    ui_has_focus(ui, pane) ? INK : FAINT);
}

/* An on-screen keyboard rises only for POINTER_TEXT, so never for a tile or an empty slot. */
static PointerShape pointer_over(TextPane *pane, Spot spot, bool is_finger)
{
    if (text_pane_is_on_numbers(pane, spot) || text_pane_grips(pane, spot, is_finger))
        return POINTER_HAND;
    CodeRow row;
    if (is_finger && find_row(pane, spot, &row) && rect_contains(empty_slot(pane, &row), spot))
        return POINTER_HAND;
    return pane->is_read_only ? POINTER_ARROW : POINTER_TEXT;
}

static void add_area(TextPane *pane, Ui *ui, Rect rect)
{
    bool is_finger = ui->finger.state != FINGER_AWAY;
    Area area = {pane->name,
                 text_pane_listen,
                 pane,
                 FOCUS_TYPING,
                 pointer_over(pane, ui->pointer, is_finger),
                 .takes_drags = text_pane_grips(pane, ui->pointer, is_finger)};
    /* Tiles can fill a long text, so there only their pictures keep a finger from scrolling. */
    area.lets_scroll = pane->scroll.height > rect.height && !is_on_picture(pane, ui->pointer);
    pane->area = rect;
    int end = place_of_character(&pane->document->source, LONGEST_IN_WORDS);
    const char *words = document_part(pane->document, ui->arena, (Range){0, end});
    ui_add_zone(
        ui, (Zone){ZONE_AREA, rect, .area = area, .handler.target = pane, .words = words, .is_program = is_code(pane)});
}

static void draw_one_line(TextPane *pane, Ui *ui, Rect rect)
{
    int cell = pane->font.cell;
    int left = (pane->view.x - (int)pane->origin.x) / cell;
    pane->view = rect_inset(rect, MAX(0, (rect.height - pane->font.line_height) / 2));
    update_rows(pane, INT_MAX / 2);
    int columns = MAX(1, pane->view.width / cell);
    int column = (int)rows_column_at(&pane->rows, pane->document, pane->document->cursor);
    int spare = (int)rows_column_at(&pane->rows, pane->document, document_size(pane->document)) - columns;
    left = MAX(0, MIN(MIN(MAX(left, column - columns), column), spare));
    pane->origin = (Spot){pane->view.x - left * cell, pane->view.y};
    add_area(pane, ui, rect);
    Rect clip = ui_clip(ui, rect_inset(pane->view, -2));
    draw_rows(pane, ui, (Rect){0});
    ui->canvas.clip = clip;
}

static void draw_lines(TextPane *pane, Ui *ui, Rect rect)
{
    Layout list = ui_list_begin(ui, rect, GAP_NONE, &pane->scroll);
    rect.width = list.rest.width;
    Layout row = ui_row(ui, rect, GAP_NONE);
    int lines = MAX(10, document_line_count(pane->document));
    Rect gutter = layout_next(&row, is_code(pane) ? code_gutter_width(ui, &pane->font, lines) : pane->font.cell / 4);
    pane->view = row.rest;
    int columns = MAX(FEWEST_LETTERS, pane->view.width / pane->font.cell - 1);
    update_rows(pane, columns);
    follow(pane);
    pane->origin = (Spot){pane->view.x, rect.y - pane->scroll.offset};
    add_area(pane, ui, rect);
    draw_rows(pane, ui, gutter);
    list.rest.y = (int)pane->origin.y + text_height(pane);
    ui_list_end(&list, &pane->scroll);
}

/* Tiles are as high as lets them all fit, but never too low to hit. */
static int tile_height(TextPane *pane, const Ui *ui)
{
    bool is_karel = text_pane_is_karel(pane);
    int fitting = pane->room / (document_line_count(pane->document) + 1);
    int least = MAX(ui->size.target, scaled(ui, is_karel ? 26 : 36));
    return MAX(least, MIN(fitting, scaled(ui, is_karel ? 36 : 50)));
}

/* Smaller letters are better than a call that wraps, unless the text was enlarged on purpose. */
static CodeFont font_for_long_lines(const Ui *ui, int width)
{
    enum { WANTED_COLUMNS = 38, SMALLEST_SIZE = 14, FINGERS_LINE = 30 };
    CodeFont font = code_font(ui, CODE_SIZE);
    if (font.cell * WANTED_COLUMNS > width && ui->text_size <= 0)
        font = code_font(ui, SMALLEST_SIZE);
    if (ui->for_fingers)
        font.line_height = scaled(ui, FINGERS_LINE);
    return font;
}

void text_pane_draw(TextPane *pane, Ui *ui, Rect rect)
{
    pane->ui = ui;
    pane->font = code_font(ui, is_code(pane) ? CODE_SIZE : FIELD_SIZE);
    if (pane->typing.language->has_long_lines)
        pane->font = font_for_long_lines(ui, rect.width);
    if (tiles_of(pane)->analysis)
        pane->font.line_height = tile_height(pane, ui);
    if (!is_code(pane)) {
        canvas_rounded(&ui->canvas, rect, scaled(ui, 8), WHITE);
        canvas_outline(&ui->canvas, rect, scaled(ui, 8), scaled(ui, 2), ui_has_focus(ui, pane) ? BLUE : FAINT);
    }
    if (pane->typing.kind == TEXT_ONE_LINE)
        draw_one_line(pane, ui, rect);
    else
        draw_lines(pane, ui, is_code(pane) ? rect : ui_inset(ui, rect, GAP_TIGHT));
}

void draw_popup(Ui *ui, Rect rect)
{
    canvas_rounded(&ui->canvas, rect, scaled(ui, 8), WHITE);
    canvas_outline(&ui->canvas, rect, scaled(ui, 8), scaled(ui, 1.5), SOFT_INK);
}

static void press_in_menu(void *target, int key, int value)
{
    (void)value;
    text_pane_listen(target, &(Event){EVENT_KEY, key, .ctrl = true});
}

static TextPane *focused_pane(const Ui *ui)
{
    return ui_is_typing(ui) && ui_focused(ui)->area.listener == text_pane_listen ? ui->focus.target : NULL;
}

void text_pane_draw_menu(Ui *ui)
{
    TextPane *pane = focused_pane(ui);
    if (!pane || !pane->menu_is_open)
        return;
    bool nothing_selected = pane->document->anchor == pane->document->cursor;
    Button items[] = {
        {.label = N_("Cut (Ctrl+X)"), .handler = {press_in_menu, pane, SDLK_x, 0}, .disabled = nothing_selected},
        {.label = N_("Copy (Ctrl+C)"), .handler = {press_in_menu, pane, SDLK_c, 0}, .disabled = nothing_selected},
        {.label = N_("Paste (Ctrl+V)"), .handler = {press_in_menu, pane, SDLK_v, 0}},
        {.label = N_("Select all (Ctrl+A)"), .handler = {press_in_menu, pane, SDLK_a, 0}}};
    int margin = ui->size.tight_gap;
    Rect menu = {.height = COUNT_OF(items) * ui->size.control + 2 * margin};
    for (int i = 0; i < COUNT_OF(items); i++)
        menu.width = MAX(menu.width, ui_button_width(ui, &items[i]) + 2 * margin);
    menu.x = MIN((int)pane->drag_at.x, ui->canvas.width - menu.width);
    menu.y = MIN((int)pane->drag_at.y, ui->canvas.height - menu.height);
    /* A click anywhere else is a key that does nothing but close it. */
    ui_add_zone(ui, (Zone){ZONE_BUTTON, ui->canvas.clip, .handler = {press_in_menu, pane, SDLK_UNKNOWN, 0}});
    draw_popup(ui, menu);
    Layout column = ui_column(ui, ui_inset(ui, menu, GAP_TIGHT), GAP_NONE);
    for (int i = 0; i < COUNT_OF(items); i++) {
        items[i].style = BUTTON_QUIET;
        layout_button(&column, &items[i]);
    }
}
