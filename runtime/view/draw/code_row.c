#include "runtime/view/draw/code_row.h"

#include "runtime/base/min_max.h"
#include "runtime/run/program.h"
#include "runtime/text/unicode.h"
#include "runtime/view/kit/widgets.h"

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
        if (column > columns + (*start == ' ') && start > row_start)
            return after_space ? after_space : start;
        has_word |= *start != ' ';
        after_space = (*start == ' ' || *start == '(') && has_word ? at : after_space;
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
        if (drawn_at >= row->left && character != ' ' && character != '\t')
            font_character(canvas, pen,
                           (Spot){row->rect.x + (drawn_at - row->left) * font->cell, rect_centre(row->rect).y},
                           unicode_is_printable(character) ? character : REPLACEMENT_CHARACTER);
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
