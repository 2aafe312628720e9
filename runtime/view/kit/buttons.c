/* Widgets that can be pressed. */
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "runtime/view/kit/widgets.h"

#include <math.h>
#include <string.h>

enum { BUTTON_GAP = 6, BUTTON_TEXT = 15, BUTTON_ICON = 18, BUTTON_PADDING = 11, ICON_GAP = 7, WIDEST_TAB = 200 };

static const char *words_of(const Button *button)
{
    return button->label ? _(button->label) : button->text;
}

static const char *shown_words(const Button *button)
{
    return button->icon_only && button->icon ? NULL : words_of(button);
}

static bool stands_out(const Button *button)
{
    return button->style == BUTTON_PRIMARY || button->style == BUTTON_GO;
}

static Pen words_pen(const Ui *ui, const Button *button, Colour ink)
{
    return (Pen){scaled(ui, BUTTON_TEXT), ink, .bold = stands_out(button)};
}

static int icon_width(const Ui *ui, const Button *button)
{
    if (!button->icon)
        return 0;
    return (int)ceil(font_width(ui_pen(ui, BUTTON_ICON, INK), button->icon)) +
           (shown_words(button) ? scaled(ui, ICON_GAP) : 0);
}

static int face_width(const Ui *ui, const Button *button)
{
    const char *words = shown_words(button);
    return icon_width(ui, button) + (words ? (int)ceil(font_width(words_pen(ui, button, INK), words)) : 0);
}

int ui_button_width(const Ui *ui, const Button *button)
{
    int padding = button->handler.run && shown_words(button) ? 2 * scaled(ui, BUTTON_PADDING) : scaled(ui, 6);
    int least = MAX(BUTTON_HEIGHT, button->icon_only ? 0 : button->least_width);
    return MAX(face_width(ui, button) + padding, scaled(ui, least));
}

/* Returns whether the words are whole. */
static bool draw_face(Ui *ui, Rect rect, const Button *button, Colour icon_ink, Colour ink)
{
    int spare = rect.width - face_width(ui, button);
    int margin = MAX(spare / 2, spare < 0 ? scaled(ui, 6) : 0);
    cut_left(&rect, margin);
    cut_right(&rect, spare < 0 ? margin : 0);
    Rect icon = cut_left(&rect, icon_width(ui, button));
    if (button->icon)
        font_text(&ui->canvas, ui_pen(ui, BUTTON_ICON, icon_ink), (Spot){icon.x, rect_centre(icon).y}, button->icon);
    if (shown_words(button))
        ui_label(ui, rect, words_pen(ui, button, ink), ALIGN_LEFT, shown_words(button));
    return spare >= 0 && shown_words(button);
}

static void add_zone(Ui *ui, Rect rect, const Button *button, bool words_show)
{
    const char *name = button->name ? button->name : button->label ? button->label : button->text;
    bool works = button->handler.run != NULL;
    Area area = {name ? name : button->icon, .focus = works ? FOCUS_BY_KEYS : FOCUS_NEVER,
                 .pointer = works && !button->disabled ? POINTER_HAND : POINTER_ARROW};
    ui_add_zone(ui, (Zone){works ? ZONE_BUTTON : ZONE_WORDS, rect, .area = area, button->handler, button->key,
                           .lit = button->lit, button->disabled, words_of(button), !words_show && words_of(button)});
}

static Colour paper_of(const Button *button)
{
    if (button->style == BUTTON_ON_DARK)
        return button->lit ? WHITE : mixed(NAVY, WHITE, button->disabled ? 0.06 : 0.16);
    if (button->disabled)
        return PALE;
    if (stands_out(button))
        return button->style == BUTTON_GO ? GO_GREEN : BLUE;
    return button->lit ? SKY : PALE;
}

static Colour ink_of(const Button *button)
{
    if (button->disabled)
        return button->style == BUTTON_ON_DARK ? mixed(NAVY, WHITE, 0.4) : FAINT;
    if (button->lit && !stands_out(button))
        return DEEP_BLUE;
    return stands_out(button) || button->style == BUTTON_ON_DARK ? WHITE : INK;
}

void ui_button(Ui *ui, Rect rect, const Button *button)
{
    bool hovered = !button->disabled && ui_hovers(ui, rect);
    Colour paper = paper_of(button);
    if (hovered)
        paper = ink_of(button) == WHITE ? mixed(paper, WHITE, 0.14) : mixed(paper, BLUE, 0.12);
    int corner = scaled(ui, 10);
    Rect face = rect;
    if (button->handler.run && (button->style != BUTTON_QUIET || hovered || button->lit)) {
        /* It stands on a darker edge, unless it is pressed in. */
        if (!button->disabled && !button->lit && button->style != BUTTON_QUIET) {
            canvas_rounded(&ui->canvas, rect, corner, mixed(paper, INK, paper == PALE || hovered ? 0.2 : 0.35));
            cut_bottom(&face, scaled(ui, 2.5));
        }
        canvas_rounded(&ui->canvas, face, corner, paper);
        if (button->style == BUTTON_PLAIN && !button->disabled)
            canvas_outline(&ui->canvas, face, corner, scaled(ui, 1), EDGE);
        if (button->lit && !button->disabled)
            canvas_outline(&ui->canvas, face, corner, scaled(ui, 2), stands_out(button) ? DEEP_BLUE : BLUE);
    }
    add_zone(ui, rect, button, draw_face(ui, face, button, ink_of(button), ink_of(button)));
}

void ui_button_left(Ui *ui, Rect *row, const Button *button)
{
    ui_button(ui, cut_left(row, ui_button_width(ui, button)), button);
    cut_left(row, scaled(ui, BUTTON_GAP));
}

void ui_button_right(Ui *ui, Rect *row, const Button *button)
{
    ui_button(ui, cut_right(row, ui_button_width(ui, button)), button);
    cut_right(row, scaled(ui, BUTTON_GAP));
}

int ui_row_width(const Ui *ui, const Button *buttons, int count)
{
    int width = 0;
    for (int i = 0; i < count; i++)
        width += ui_button_width(ui, &buttons[i]) + (i ? scaled(ui, BUTTON_GAP) : 0);
    return width;
}

void ui_button_row(Ui *ui, Rect row, Button *buttons, int count, int first_at_right)
{
    /* Rather than take the first one's label, the row is squeezed a little. */
    for (int i = count - 1; i >= 0 && ui_row_width(ui, buttons, count) > row.width * (i ? 1 : 1.12); i--)
        buttons[i].icon_only |= buttons[i].icon && buttons[i].handler.run;
    int needed = ui_row_width(ui, buttons, count);
    double squeeze = MIN(1, (double)row.width / MAX(needed, 1));
    for (int i = 0; i < count; i++) {
        if (i == first_at_right)
            cut_left(&row, MAX(0, row.width - ui_row_width(ui, buttons + i, count - i)));
        ui_button(ui, cut_left(&row, (int)(squeeze * ui_button_width(ui, &buttons[i]))), &buttons[i]);
        cut_left(&row, (int)(squeeze * scaled(ui, BUTTON_GAP)));
    }
}

static int tab_width(const Ui *ui, const Button *tab)
{
    return MIN(ui_button_width(ui, tab), scaled(ui, WIDEST_TAB)) + scaled(ui, 4);
}

static void draw_tab(Ui *ui, Rect rect, const Button *tab)
{
    cut_right(&rect, scaled(ui, 4));
    int corner = scaled(ui, 10);
    canvas_rounded(&ui->canvas, rect, corner,
                   tab->lit              ? WHITE
                   : ui_hovers(ui, rect) ? HOVER
                                         : mixed(BACKDROP, EDGE, 0.5));
    if (tab->lit)
        canvas_outline(&ui->canvas, rect, corner, scaled(ui, 2), BLUE);
    Colour ink = tab->disabled ? FAINT : tab->lit ? DEEP_BLUE : INK;
    const char *icon = tab->icon ? tab->icon : "";
    Colour icon_ink = strcmp(icon, "✓") == 0 ? GREEN : strcmp(icon, "✗") == 0 ? RED : ink;
    add_zone(ui, rect, tab, draw_face(ui, rect, tab, icon_ink, ink));
}

/* It opens the nearest tab that is out of view, if there is one. */
static void draw_tab_arrow(Ui *ui, Rect rect, const char *icon, const Button *hidden)
{
    if (hidden)
        ui_button(ui, rect, &(Button){icon, .handler = hidden->handler, .style = BUTTON_QUIET});
}

void ui_tabs(Ui *ui, Rect row, const Button *tabs, int count)
{
    int total = 0;
    int open = 0;
    for (int i = 0; i < count; i++) {
        total += tab_width(ui, &tabs[i]);
        open = tabs[i].lit ? i : open;
    }
    int arrow = total > row.width ? scaled(ui, 26) : 0;
    Rect back = cut_left(&row, arrow);
    Rect on = cut_right(&row, arrow);
    /* They are shown a page at a time, so that none moves when its neighbour is clicked. */
    int first = 0;
    int end = 0;
    for (int used = 0; end < count; used += tab_width(ui, &tabs[end++]))
        if (used > 0 && used + tab_width(ui, &tabs[end]) > row.width) {
            if (end > open)
                break;
            first = end;
            used = 0;
        }
    draw_tab_arrow(ui, back, "‹", first > 0 ? &tabs[first - 1] : NULL);
    for (int i = first; i < end; i++)
        draw_tab(ui, cut_left(&row, tab_width(ui, &tabs[i])), &tabs[i]);
    draw_tab_arrow(ui, on, "›", end < count ? &tabs[end] : NULL);
}

Rect ui_card_button(Ui *ui, Rect rect, const Button *button)
{
    Rect inside = ui_card(ui, rect);
    bool hovered = !button->disabled && ui_hovers(ui, rect);
    if (button->lit || hovered)
        canvas_outline(&ui->canvas, rect, scaled(ui, CORNER), scaled(ui, button->lit ? 3 : 2),
                       button->lit ? BLUE : mixed(WHITE, BLUE, 0.5));
    else
        canvas_outline(&ui->canvas, rect, scaled(ui, CORNER), scaled(ui, 1), EDGE);
    add_zone(ui, rect, button, true);
    return inside;
}
