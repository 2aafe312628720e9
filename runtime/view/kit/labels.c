/* Widgets that only say something. */
#include "runtime/base/min_max.h"
#include "runtime/view/kit/widgets.h"

Pen ui_pen(const Ui *ui, double size, Colour colour)
{
    return (Pen){scaled(ui, size), .colour = colour};
}

Pen ui_bold(const Ui *ui, double size, Colour colour)
{
    return (Pen){scaled(ui, size), colour, .bold = true};
}

int ui_label(Ui *ui, Rect rect, Pen pen, Align align, const char *text)
{
    if (*font_fit(pen, text, rect.width + 1)) {
        const char *end = font_fit(pen, text, rect.width - font_width(pen, "…"));
        text = rect.width < pen.size ? "" : arena_printf(ui->arena, "%.*s…", (int)(end - text), text);
    }
    double width = font_width(pen, text);
    double indent = align == ALIGN_LEFT ? 0 : (rect.width - width) / (align == ALIGN_CENTRE ? 2 : 1);
    font_text(&ui->canvas, pen, (Spot){rect.x + indent, rect_centre(rect).y}, text);
    return (int)width + 1;
}

static int line_height_of(Pen pen)
{
    return pen.size * 7 / 5;
}

int ui_paragraph_height(Pen pen, int width, const char *text)
{
    return line_height_of(pen) * font_paragraph(NULL, pen, (Rect){.width = width}, 0, text);
}

void ui_paragraph(Ui *ui, Rect *area, Pen pen, const char *text)
{
    Canvas inside = canvas_within(&ui->canvas, (Rect){area->x - 2, area->y, area->width + 4, area->height});
    cut_top(area, line_height_of(pen) * font_paragraph(&inside, pen, *area, line_height_of(pen), text));
}

Rect ui_card(Ui *ui, Rect rect)
{
    Rect foot = rect;
    int edge = scaled(ui, 2);
    canvas_rounded(&ui->canvas, cut_bottom(&foot, scaled(ui, 3 * CORNER)), scaled(ui, CORNER), EDGE);
    canvas_rounded(&ui->canvas, (Rect){rect.x, rect.y, rect.width, MAX(0, rect.height - edge)}, scaled(ui, CORNER),
                   WHITE);
    return rect_inset(rect, scaled(ui, GAP));
}

enum { NOTE_INDENT = 48, NOTE_MARGIN = 6, NOTE_LEAST_HEIGHT = 40 };

int ui_note_height(const Ui *ui, int width, const char *text)
{
    int words = ui_paragraph_height(ui_pen(ui, TEXT_NORMAL, INK), width - scaled(ui, NOTE_INDENT + GAP), text);
    return MAX(scaled(ui, NOTE_LEAST_HEIGHT), words + 2 * scaled(ui, NOTE_MARGIN));
}

void ui_note(Ui *ui, Rect rect, NoteKind kind, const char *text)
{
    static const struct {
        const char *name, *sign;
        Colour ink, paper;
    } looks[] = {
        [NOTE_HINT] = {"hint", "i", FAINT, WHITE},
        [NOTE_INFO] = {"info", "i", DEEP_BLUE, SKY},
        [NOTE_SUCCESS] = {"success", "✓", GREEN, PALE_GREEN},
        [NOTE_WARNING] = {"warning", "!", BROWN, PALE_AMBER},
        [NOTE_ERROR] = {"error", "✗", RED, PALE_RED},
    };
    ui_add_zone(ui, (Zone){ZONE_WORDS, rect, .area.name = looks[kind].name, .words = text});
    canvas_rounded(&ui->canvas, rect, scaled(ui, CORNER), looks[kind].paper);
    if (kind != NOTE_HINT)
        canvas_outline(&ui->canvas, rect, scaled(ui, CORNER), scaled(ui, 1.5),
                       mixed(looks[kind].paper, looks[kind].ink, 0.3));
    Pen pen = ui_pen(ui, TEXT_NORMAL, kind == NOTE_HINT ? SOFT_INK : INK);
    Rect words = rect;
    cut_right(&words, scaled(ui, NOTE_INDENT + GAP) - scaled(ui, NOTE_INDENT));
    Spot sign = rect_centre(cut_left(&words, scaled(ui, NOTE_INDENT)));
    canvas_disc(&ui->canvas, sign, scaled(ui, 13), looks[kind].ink);
    font_centred(&ui->canvas, ui_bold(ui, 17, WHITE), sign, looks[kind].sign);
    int height = MIN(ui_paragraph_height(pen, words.width, text), words.height - words.height % line_height_of(pen));
    cut_top(&words, (words.height - height) / 2);
    words.height = height;
    ui_paragraph(ui, &words, pen, text);
}
