#include "runtime/text/text.h"
#include "runtime/view/kit/cut.h"

#include <math.h>

Pen ui_pen(const Ui *ui, double size, Colour colour)
{
    return (Pen){scaled(ui, size), .colour = colour};
}

Pen ui_bold(const Ui *ui, double size, Colour colour)
{
    return (Pen){scaled(ui, size), colour, .bold = true};
}

static int draw_label(Ui *ui, Rect rect, Pen pen, Align align, const char *text)
{
    if (*font_fit(pen, text, rect.width + 1)) {
        const char *end = font_fit(pen, text, rect.width - font_width(pen, "…"));
        text = rect.width < pen.size ? "" : arena_printf(ui->arena, "%.*s…", (int)(end - text), text);
    }
    double width = font_width(pen, text);
    static const double before[] = {[ALIGN_LEFT] = 0, [ALIGN_CENTRE] = 0.5, [ALIGN_RIGHT] = 1};
    double indent = before[align] * (rect.width - width);
    font_text(&ui->canvas, pen, (Spot){rect.x + indent, rect_centre(rect).y}, text);
    return (int)width + 1;
}

int ui_label(Ui *ui, Rect rect, Pen pen, Align align, const char *text)
{
    ui_mirror_words(ui, rect, text);
    return draw_label(ui, rect, pen, align, text);
}

static int line_height_of(Pen pen)
{
    return pen.size * 7 / 5;
}

int ui_paragraph_height(Pen pen, int width, const char *text)
{
    return line_height_of(pen) * font_paragraph(NULL, pen, (Rect){.width = width}, 0, text);
}

static void draw_paragraph(Ui *ui, Rect rect, Pen pen, const char *text)
{
    ui_mirror_words(ui, rect, text);
    Canvas inside = canvas_within(&ui->canvas, (Rect){rect.x - 2, rect.y, rect.width + 4, rect.height});
    if (inside.pixels)
        font_paragraph(&inside, pen, rect, line_height_of(pen), text);
}

void layout_text(Layout *column, Pen pen, const char *text)
{
    Rect place = layout_next(column, ui_paragraph_height(pen, column->rest.width, text));
    draw_paragraph(column->ui, place, pen, text);
}

void layout_heading(Layout *column, const char *text)
{
    layout_text(column, ui_bold(column->ui, TEXT_NORMAL, INK), text);
}

void layout_remark(Layout *column, const char *text)
{
    layout_text(column, ui_pen(column->ui, TEXT_SMALL, SOFT_INK), text);
}

void layout_label(Layout *layout, Pen pen, const char *text)
{
    int length = layout->is_row ? (int)ceil(font_width(pen, text)) : layout->ui->size.line;
    ui_label(layout->ui, layout_next(layout, length), pen, ALIGN_LEFT, text);
}

Rect ui_card(Ui *ui, Rect rect)
{
    Rect foot = rect;
    int edge = scaled(ui, 2);
    canvas_rounded(&ui->canvas, cut_bottom(&foot, scaled(ui, 3 * CORNER)), scaled(ui, CORNER), EDGE);
    canvas_rounded(&ui->canvas, (Rect){rect.x, rect.y, rect.width, MAX(0, rect.height - edge)}, scaled(ui, CORNER),
                   WHITE);
    return ui_inset(ui, rect, GAP_NORMAL);
}

enum { NOTE_INDENT = 48, NOTE_MARGIN = 6 };

int ui_note_height(const Ui *ui, int width, const char *text)
{
    int words = ui_paragraph_height(ui_pen(ui, TEXT_NORMAL, INK), width - scaled(ui, NOTE_INDENT) - ui->size.gap, text);
    return MAX(ui->size.control, words + 2 * scaled(ui, NOTE_MARGIN));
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
    ui_add_zone(ui,
                (Zone){ZONE_WORDS, rect, .area.name = looks[kind].name, .words = text, .is_news = kind != NOTE_HINT});
    canvas_rounded(&ui->canvas, rect, scaled(ui, CORNER), looks[kind].paper);
    if (kind != NOTE_HINT)
        canvas_outline(&ui->canvas, rect, scaled(ui, CORNER), scaled(ui, 1.5),
                       mixed(looks[kind].paper, looks[kind].ink, 0.3));
    Pen pen = ui_pen(ui, TEXT_NORMAL, kind == NOTE_HINT ? SOFT_INK : INK);
    Rect words = rect;
    cut_right(&words, ui->size.gap);
    Spot sign = rect_centre(cut_left(&words, scaled(ui, NOTE_INDENT)));
    canvas_disc(&ui->canvas, sign, scaled(ui, 13), looks[kind].ink);
    font_centred(&ui->canvas, ui_bold(ui, 17, WHITE), sign, looks[kind].sign);
    int height = MIN(ui_paragraph_height(pen, words.width, text), words.height - words.height % line_height_of(pen));
    cut_top(&words, (words.height - height) / 2);
    words.height = height;
    draw_paragraph(ui, words, pen, text);
}

void layout_note(Layout *column, NoteKind kind, const char *text)
{
    ui_note(column->ui, layout_next(column, ui_note_height(column->ui, column->rest.width, text)), kind, text);
}

void layout_last_note(Layout *column, NoteKind kind, const char *text)
{
    ui_note(column->ui, layout_last(column, ui_note_height(column->ui, column->rest.width, text)), kind, text);
}

enum { BUTTON_TEXT = 15, BUTTON_ICON = 18, BUTTON_PADDING = 11, ICON_GAP = 7 };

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
    int least = MAX(ui->size.control, button->icon_only ? 0 : scaled(ui, button->least_width));
    return MAX(face_width(ui, button) + padding, least);
}

/* The font has none. */
static void draw_magnifier(const Ui *ui, Spot centre, Colour ink)
{
    double unit = 2 * ui->scale;
    canvas_ring(&ui->canvas, (Spot){centre.x - unit, centre.y - unit}, 3 * unit, 0.9 * unit, ink);
    canvas_line(&ui->canvas, (Spot){centre.x + 1.2 * unit, centre.y + 1.2 * unit},
                (Spot){centre.x + 3.5 * unit, centre.y + 3.5 * unit}, 1.2 * unit, ink);
}

/* Returns whether the words are whole. */
static bool draw_face(Ui *ui, Rect rect, const Button *button, Colour icon_ink, Colour ink)
{
    int spare = rect.width - face_width(ui, button);
    int margin = MAX(spare / 2, spare < 0 ? scaled(ui, 6) : 0);
    cut_left(&rect, margin);
    cut_right(&rect, spare < 0 ? margin : 0);
    Rect icon = cut_left(&rect, icon_width(ui, button));
    if (button->icon && strcmp(button->icon, "⚲") == 0)
        draw_magnifier(ui, rect_centre(icon), icon_ink);
    else if (button->icon)
        font_text(&ui->canvas, ui_pen(ui, BUTTON_ICON, icon_ink), (Spot){icon.x, rect_centre(icon).y}, button->icon);
    if (shown_words(button))
        draw_label(ui, rect, words_pen(ui, button, ink), ALIGN_LEFT, shown_words(button));
    return spare >= 0 && shown_words(button);
}

static const char *name_of(const Button *button)
{
    if (button->name)
        return button->name;
    if (button->label)
        return button->label;
    return button->text ? button->text : button->icon;
}

static void add_zone(Ui *ui, Rect rect, const Button *button, bool words_show)
{
    bool works = button->handler.run != NULL;
    Area area = {name_of(button), .focus = FOCUS_NEVER, .pointer = POINTER_ARROW};
    if (works)
        area.focus = FOCUS_BY_KEYS;
    if (works && !button->disabled)
        area.pointer = POINTER_HAND;
    ui_add_zone(ui, (Zone){works ? ZONE_BUTTON : ZONE_WORDS, rect, .area = area, button->handler, button->key,
                           .lit = button->lit, button->disabled, words_of(button), !words_show && words_of(button)});
    if (button->icon && strstr("☐☑✓✗", button->icon)) /* These tell a state. */
        ui_mirror_words(ui, rect, button->icon);
}

static Colour paper_of(const Ui *ui, const Button *button)
{
    if (button->style == BUTTON_ON_DARK && button->lit)
        return WHITE;
    if (button->style == BUTTON_ON_DARK)
        return mixed(ui->bar_colour, WHITE, button->disabled ? 0.06 : 0.16);
    if (button->disabled)
        return PALE;
    if (stands_out(button))
        return button->style == BUTTON_GO ? GO_GREEN : BLUE;
    return button->lit ? SKY : PALE;
}

static Colour ink_of(const Ui *ui, const Button *button)
{
    if (button->disabled)
        return button->style == BUTTON_ON_DARK ? mixed(ui->bar_colour, WHITE, 0.4) : FAINT;
    if (button->lit && !stands_out(button))
        return DEEP_BLUE;
    return stands_out(button) || button->style == BUTTON_ON_DARK ? WHITE : INK;
}

void ui_button(Ui *ui, Rect rect, const Button *button)
{
    bool hovered = !button->disabled && ui_hovers(ui, rect);
    Colour paper = paper_of(ui, button);
    if (hovered)
        paper = ink_of(ui, button) == WHITE ? mixed(paper, WHITE, 0.14) : mixed(paper, BLUE, 0.12);
    int corner = scaled(ui, 10);
    Rect face = rect;
    bool has_face = button->style != BUTTON_QUIET || hovered || button->lit;
    if (button->handler.run && has_face) {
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
    add_zone(ui, rect, button, draw_face(ui, face, button, ink_of(ui, button), ink_of(ui, button)));
}

static int button_length(const Layout *layout, const Button *button)
{
    return layout->is_row ? ui_button_width(layout->ui, button) : layout->ui->size.control;
}

void layout_button(Layout *layout, const Button *button)
{
    ui_button(layout->ui, layout_next(layout, button_length(layout, button)), button);
}

void layout_last_button(Layout *layout, const Button *button)
{
    ui_button(layout->ui, layout_last(layout, button_length(layout, button)), button);
}

int ui_row_width(const Ui *ui, const Button *buttons, int count)
{
    int width = 0;
    for (int i = 0; i < count; i++)
        width += ui_button_width(ui, &buttons[i]) + (i ? ui->size.tight_gap : 0);
    return width;
}

void ui_button_row(Ui *ui, Rect row, Button *buttons, int count, int first_at_right)
{
    for (int i = count - 1; i >= 0; i--) {
        /* Rather than take the first one's label, the row is squeezed a little. */
        double room = i == 0 ? 1.12 * row.width : row.width;
        if (ui_row_width(ui, buttons, count) <= room)
            break;
        if (buttons[i].icon && buttons[i].handler.run)
            buttons[i].icon_only = true;
    }
    /* Wide buttons give way, and then the gaps, before any button gets too small to hit. */
    Layout places = ui_row(ui, row, GAP_TIGHT);
    int needed = ui_row_width(ui, buttons, count);
    int least = MIN(ui->size.control, row.width / MAX(1, count));
    int least_needed = layout_span(&places, count, least);
    if (least_needed > row.width)
        places.gap = (row.width - count * least) / MAX(1, count - 1);
    double squeeze = MIN(1, MAX(0.0, row.width - least_needed) / MAX(1, needed - least_needed));
    for (int i = 0; i < count; i++) {
        if (i == first_at_right)
            cut_left(&places.rest, MAX(0, row.width - needed));
        int width = least + (int)(squeeze * (ui_button_width(ui, &buttons[i]) - least));
        ui_button(ui, layout_next(&places, width), &buttons[i]);
    }
}

void layout_buttons(Layout *column, Button *buttons, int count)
{
    ui_button_row(column->ui, layout_next(column, column->ui->size.control), buttons, count, count);
}

static int tab_width(const Ui *ui, const Button *tab)
{
    return MIN(ui_button_width(ui, tab), ui->size.side + ui->size.gap) + ui->size.tight_gap;
}

static Colour tab_icon_ink(const Ui *ui, const Button *tab)
{
    if (tab->icon && strcmp(tab->icon, "✓") == 0)
        return GREEN;
    return tab->icon && strcmp(tab->icon, "✗") == 0 ? RED : ink_of(ui, tab);
}

static void draw_tab(Ui *ui, Rect rect, const Button *tab)
{
    cut_right(&rect, ui->size.tight_gap);
    int corner = scaled(ui, 10);
    Colour unlit = ui_hovers(ui, rect) ? HOVER : mixed(BACKDROP, EDGE, 0.5);
    canvas_rounded(&ui->canvas, rect, corner, tab->lit ? WHITE : unlit);
    if (tab->lit)
        canvas_outline(&ui->canvas, rect, corner, scaled(ui, 2), BLUE);
    add_zone(ui, rect, tab, draw_face(ui, rect, tab, tab_icon_ink(ui, tab), ink_of(ui, tab)));
}

/* It opens the nearest tab that is out of view, if there is one. */
static void draw_tab_arrow(Ui *ui, Rect rect, const char *icon, const Button *hidden)
{
    if (hidden)
        ui_button(ui, rect, &(Button){icon, hidden->label, hidden->text, icon, hidden->handler, .icon_only = true});
}

void ui_tabs(Ui *ui, Rect row, const Button *tabs, int count)
{
    int total = 0;
    int open = 0;
    for (int i = 0; i < count; i++) {
        total += tab_width(ui, &tabs[i]);
        if (tabs[i].lit)
            open = i;
    }
    int arrow = total > row.width ? ui->size.control : 0;
    Rect back = cut_left(&row, arrow);
    Rect on = cut_right(&row, arrow);
    cut_left(&row, arrow ? ui->size.tight_gap : 0);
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
    if (button->lit)
        canvas_outline(&ui->canvas, rect, scaled(ui, CORNER), scaled(ui, 3), BLUE);
    else if (hovered)
        canvas_outline(&ui->canvas, rect, scaled(ui, CORNER), scaled(ui, 2), mixed(WHITE, BLUE, 0.5));
    else
        canvas_outline(&ui->canvas, rect, scaled(ui, CORNER), scaled(ui, 1), EDGE);
    add_zone(ui, rect, button, true);
    return inside;
}

void layout_sample(Layout *column, const Button *button, const char *remark)
{
    Ui *ui = column->ui;
    Rect card = layout_next(column, ui->size.item);
    ui_card_button(ui, card, button);
    Layout lines = ui_column(ui, rect_middle(ui_inset(ui, card, GAP_TIGHT), card.width - 3 * ui->size.gap), GAP_NONE);
    Pen code = ui_bold(ui, TEXT_SMALL, DEEP_BLUE);
    code.mono = true;
    ui_label(ui, layout_next(&lines, layout_share(&lines, 0.5)), code, ALIGN_LEFT, button->text);
    ui_label(ui, lines.rest, ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_LEFT, remark);
}

Rect layout_last_notice(Layout *column, NoteKind kind, const char *text, Button *buttons, int count)
{
    Ui *ui = column->ui;
    Rect row = layout_last(column, count ? ui->size.control : 0);
    Rect note = layout_last(column, MIN(ui_note_height(ui, column->rest.width, text), layout_share(column, 0.6)));
    ui_note(ui, note, kind, text);
    ui_button_row(ui, row, buttons, count, count);
    return note;
}

enum { ENDLESS = 1 << 28, BAR_ROOM = 12 };

static int furthest(const Scroll *scroll)
{
    return MAX(0, scroll->height - scroll->view.height);
}

static int offset_after_key(const Scroll *scroll, SDL_Keycode key)
{
    switch (key) {
    case SDLK_UP: return MAX(0, scroll->offset - scroll->step);
    case SDLK_DOWN: return scroll->offset + scroll->step;
    case SDLK_PAGEUP: return MAX(0, scroll->offset - scroll->view.height + scroll->step);
    case SDLK_PAGEDOWN: return scroll->offset + MAX(0, scroll->view.height - scroll->step);
    case SDLK_HOME: return 0;
    case SDLK_END: return furthest(scroll);
    default: return -1;
    }
}

static bool on_scroll_event(void *target, const Event *event)
{
    Scroll *scroll = target;
    Rect view = scroll->view;
    if (event->kind == EVENT_PRESS)
        scroll->bar_is_held = event->at.x >= view.x + view.width - scroll->step / 3.0;
    /* From its end on, the wheel is for what lies round it. */
    if (event->kind == EVENT_WHEEL && scroll->offset == (event->by.y > 0 ? 0 : furthest(scroll)) && event->by.y != 0)
        return false;
    int offset = -1;
    if (event->kind == EVENT_KEY)
        offset = offset_after_key(scroll, event->key);
    else if (event->kind == EVENT_WHEEL)
        offset = MAX(0, scroll->offset - (int)lround(wheel_pixels(event, scroll->step)));
    else if ((event->kind == EVENT_PRESS || event->kind == EVENT_DRAG) && scroll->bar_is_held)
        offset = MAX(0, (int)((event->at.y - view.y) / MAX(1, view.height) * scroll->height) - view.height / 2);
    if (offset >= 0)
        scroll->offset = MIN(offset, furthest(scroll));
    return offset >= 0 && furthest(scroll) > 0;
}

Layout ui_list_begin(Ui *ui, Rect view, Gap gap, Scroll *scroll)
{
    scroll->view = view;
    scroll->step = scaled(ui, 54);
    scroll->first_zone = ui->zones.count;
    ui_area(ui, view, (Area){"scroll", on_scroll_event, .target = scroll});
    scroll->outer_clip = ui_clip(ui, view);
    Rect room = {view.x, view.y - scroll->offset, MAX(0, view.width - scaled(ui, BAR_ROOM)), ENDLESS};
    return ui_column(ui, room, gap);
}

void ui_scroll_bar(Ui *ui, Rect view, double start, double share)
{
    int least = scaled(ui, 20);
    Rect bar = {view.x + view.width - scaled(ui, 7), view.y + (int)(start * (view.height - least)), scaled(ui, 6),
                least + (int)(share * (view.height - least))};
    canvas_rounded(&ui->canvas, bar, bar.width, FAINT);
}

void ui_list_end(const Layout *list, Scroll *scroll)
{
    Ui *ui = list->ui;
    Rect view = scroll->view;
    int offset = scroll->offset;
    scroll->height = list->rest.y - list->gap + offset - view.y;
    bool has_buttons = false;
    for (int i = scroll->first_zone + 1; i < ui->zones.count; i++) {
        Zone *zone = &ui->zones.items[i];
        if (!zone->scroll)
            zone->scroll = scroll;
        has_buttons |= zone->area.focus != FOCUS_NEVER;
        bool has_focus = zone->area.focus != FOCUS_NEVER && handler_equal(zone->handler, ui->focus);
        if (ui->focus_moved && has_focus && zone->rect.height != view.height) {
            int top = zone->rect.y + offset - view.y;
            int margin = ui->size.gap + ui->size.wide_gap;
            scroll->offset = MIN(MAX(offset, top + zone->rect.height + margin - view.height), top - margin);
        }
    }
    scroll->offset = MAX(0, MIN(scroll->offset, furthest(scroll)));
    ui->again |= scroll->offset != offset;
    if (furthest(scroll) > 0) {
        ui->zones.items[scroll->first_zone].area.focus = has_buttons ? FOCUS_NEVER : FOCUS_BY_KEYS;
        ui_scroll_bar(ui, view, (double)scroll->offset / scroll->height, (double)view.height / scroll->height);
    }
    ui->canvas.clip = scroll->outer_clip;
}

/* A dialog is drawn before what it holds, so it goes by the last pass, and asks for another if that was wrong. */
static int *dialog_height(Ui *ui)
{
    return &ui->dialog_heights[MIN(ui->dialogs, MOST_DIALOGS - 1)];
}

Layout ui_dialog_begin(Ui *ui, int width, const char *heading, Handler cancel)
{
    Rect screen = ui->canvas.clip = (Rect){0, 0, ui->canvas.width, ui->canvas.height};
    canvas_fill(&ui->canvas, screen, faded(INK, 0.55));
    ui_add_zone(ui, (Zone){.kind = ZONE_WORDS}); /* so that first_live is never 0 */
    ui->first_live = ui->zones.count;
    ui_add_zone(ui, (Zone){ZONE_BUTTON, screen, .handler = cancel, .key = SDLK_ESCAPE});

    int margin = ui->size.wide_gap;
    Rect largest = rect_middle(ui_inset(ui, screen, GAP_NORMAL), width + 2 * margin);
    Rect sheet = largest;
    sheet.height = MIN(largest.height, *dialog_height(ui) + 2 * margin);
    sheet.y = largest.y = (screen.height - sheet.height) / 2;
    canvas_rounded(&ui->canvas, sheet, scaled(ui, 18), WHITE);
    ui_add_zone(ui, (Zone){ZONE_AREA, sheet, .area.name = "dialog", .words = heading});
    Layout column = ui_column(ui, rect_inset(largest, margin), GAP_NORMAL);
    ui->dialog_top = column.rest.y;
    layout_text(&column, ui_bold(ui, TEXT_HEADING, INK), heading);
    layout_space(&column, GAP_TIGHT);
    return column;
}

void ui_dialog_end(const Layout *column)
{
    Ui *ui = column->ui;
    int height = column->rest.y - ui->dialog_top - (column->rest.height > 0 ? column->gap : 0);
    ui->again |= height != *dialog_height(ui);
    *dialog_height(ui) = height;
    ui->dialogs++;
}

void ui_question(Ui *ui, const char *heading, const char *text, Button *answers, int count, Handler cancel)
{
    Layout column = ui_dialog_begin(ui, MAX(ui->size.dialog, ui_row_width(ui, answers, count)), heading, cancel);
    if (text) {
        Pen pen = ui_pen(ui, TEXT_NORMAL, INK);
        int room = column.rest.height - ui->size.control - 2 * column.gap;
        Rect place = layout_next(&column, MIN(room, ui_paragraph_height(pen, column.rest.width, text)));
        draw_paragraph(ui, place, pen, text);
        layout_space(&column, GAP_NORMAL);
    }
    ui_button_row(ui, layout_next(&column, ui->size.control), answers, count, 0);
    ui_dialog_end(&column);
}
