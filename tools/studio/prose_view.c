#include "tools/studio/prose_view.h"

#include "runtime/view/draw/code.h"

enum { CODE_PAPER = 0xE9EFFB };

typedef struct {
    Ui *ui;
    Pen pen;
    Prose prose;
    const char *end;
} Setter;

static char kind_at(const Setter *setter, const char *at)
{
    return setter->prose.kinds[at - setter->prose.text];
}

static Pen pen_for(const Setter *setter, char kind)
{
    if (kind == PROSE_WORDS)
        return setter->pen;
    Colour colour = kind == PROSE_INLINE ? DEEP_BLUE : tint_colour(kind);
    return (Pen){setter->pen.size * 15 / 16, colour, .mono = true, .bold = kind == PROSE_INLINE};
}

/* On each side of code within a line. */
static int padding_of(const Setter *setter)
{
    return setter->pen.size / 5;
}

/* A line breaks between words if it can, else at a space in code, else anywhere. */
static const char *line_end(const Setter *setter, const char *line, double room)
{
    const char *between_words = NULL;
    const char *in_code = NULL;
    char last = PROSE_WORDS;
    for (const char *at = line, *next = line; at < setter->end; at = next) {
        char kind = kind_at(setter, at);
        if (*at == '\n')
            return at;
        if (*at == ' ' && at > line)
            *(kind == PROSE_WORDS ? &between_words : &in_code) = at;
        room -= kind == PROSE_INLINE && last != kind ? 2 * padding_of(setter) : 0;
        room -= font_character(NULL, pen_for(setter, kind), (Spot){0}, unicode_next(&next, setter->end));
        last = kind;
        if (room < 0 && at > line) {
            const char *space = between_words ? between_words : in_code;
            return space ? space : at;
        }
    }
    return setter->end;
}

static void draw_line(const Setter *setter, Spot at, const char *start, const char *end)
{
    Ui *ui = setter->ui;
    for (const char *stop = start; start < end; start = stop) {
        char kind = kind_at(setter, start);
        while (stop < end && kind_at(setter, stop) == kind)
            stop++;
        const char *run = arena_copy(ui->arena, start, (size_t)(stop - start));
        Pen pen = pen_for(setter, kind);
        int padding = kind == PROSE_INLINE ? padding_of(setter) : 0;
        if (padding) {
            int height = setter->pen.size * 13 / 10;
            Rect chip = {(int)at.x, (int)at.y - height / 2, (int)font_width(pen, run) + 2 * padding, height};
            canvas_rounded(&ui->canvas, chip, height / 4, CODE_PAPER);
        }
        at.x += font_text(&ui->canvas, pen, (Spot){at.x + padding, at.y}, run) + 2 * padding;
    }
}

/* Returns the height. With a rectangle of no height, it only measures. */
static int set(const Setter *setter, Rect rect)
{
    Ui *ui = setter->ui;
    int margin = ui->size.tight_gap;
    int y = rect.y;
    bool was_block = false;
    for (const char *line = setter->prose.text; line < setter->end;) {
        bool is_block = prose_is_block(kind_at(setter, line));
        int indent = is_block ? ui->size.gap : 0;
        const char *end = line_end(setter, line, rect.width - indent);
        y += is_block != was_block ? margin : 0;
        Rect row = {rect.x, y, rect.width, setter->pen.size * (is_block ? 12 : 14) / 10};
        if (rect.height > 0 && ui->canvas.pixels && rect_overlap(row, ui->canvas.clip).height > 0) {
            canvas_fill(&ui->canvas, is_block ? row : (Rect){0}, CODE_PAPER);
            draw_line(setter, (Spot){row.x + indent, rect_centre(row).y}, line, end);
        }
        y += row.height;
        was_block = is_block;
        line = end + (*end == ' ' || *end == '\n');
    }
    return y - rect.y;
}

int prose_height(Ui *ui, Pen pen, int width, Prose prose)
{
    return set(&(Setter){ui, pen, prose, strchr(prose.text, '\0')}, (Rect){.width = width});
}

void layout_prose(Layout *column, Pen pen, Prose prose)
{
    Ui *ui = column->ui;
    Rect rect = layout_next(column, prose_height(ui, pen, column->rest.width, prose));
    ui_mirror_words(ui, rect, prose.text);
    set(&(Setter){ui, pen, prose, strchr(prose.text, '\0')}, rect);
}
