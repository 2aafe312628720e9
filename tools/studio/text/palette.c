#include "tools/studio/text/palette.h"

#include "runtime/base/bounds.h"
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { PALETTE_TAB, PALETTE_COMMAND, PALETTE_PROCEDURE, PALETTE_COUNT };
enum { TAB_COMMANDS, TAB_CONDITIONS };
enum { MARGIN = 7, WORD_HEIGHT = 22, FEW_PROCEDURES = 8 };

static void change_count(TextPane *pane, const Insight *insight, int by)
{
    int cursor = pane->document->cursor;
    Range digits = edit_count(insight->analysis, cursor);
    long long count = strtoll(insight->source->text + digits.start, NULL, 10);
    count = MAX(1, MIN(MIN(count, MOST_REPEATS) + by, MOST_REPEATS));
    char text[24];
    int growth = snprintf(text, sizeof text, "%lld", count) - (digits.end - digits.start);
    text_pane_apply(pane, (Change){digits, text, cursor + (cursor >= digits.end ? growth : 0)});
}

static void run(void *target, int command, int value)
{
    WordPalette *palette = target;
    TextPane *pane = palette->pane;
    const Insight *insight = typing_insight(&pane->typing);
    if (command == PALETTE_TAB) {
        palette->tab = value;
        palette->scroll.offset = 0;
    } else if (command == PALETTE_COUNT) {
        change_count(pane, insight, value);
    } else {
        const Word *word = &(command == PALETTE_COMMAND ? insight->commands : insight->procedures).items[value];
        text_pane_apply(pane, edit_write(insight->analysis, pane->document->cursor, word));
    }
}

static Pen help_pen(const Ui *ui)
{
    return ui_pen(ui, 13, SOFT_INK);
}

/* With the gap below it. */
static int card_height(const Ui *ui, int width, const char *help)
{
    return scaled(ui, WORD_HEIGHT + 12) + ui_paragraph_height(help_pen(ui), width - 2 * scaled(ui, MARGIN), help);
}

static void draw_word(Ui *ui, Rect card, const Word *word, Handler handler)
{
    static const char tints[] = {[WORD_ACTION] = TINT_ACTION,
                                 [WORD_BLOCK] = TINT_KEYWORD,
                                 [WORD_CONDITION] = TINT_VALUE,
                                 [WORD_PROCEDURE] = TINT_NAME};
    const char *text = text_printable(ui->arena, word->text);
    const char *help = *word->help ? text_printable(ui->arena, word->help) : _("Your own command.");
    Pen pen = {scaled(ui, 16), tint_colour(tints[word->kind]), .mono = true, .bold = true};
    cut_bottom(&card, scaled(ui, 4));
    canvas_rounded(&ui->canvas, card, scaled(ui, 8), mixed(WHITE, pen.colour, ui_hovers(ui, card) ? 0.2 : 0.08));
    Area area = {arena_printf(ui->arena, "write %s", text), .focus = FOCUS_BY_KEYS, .pointer = POINTER_HAND};
    ui_add_zone(ui, (Zone){ZONE_BUTTON, card, .area = area, handler, .words = help});
    cut_left(&card, scaled(ui, MARGIN));
    cut_right(&card, scaled(ui, MARGIN));
    cut_top(&card, scaled(ui, 3));
    ui_label(ui, cut_top(&card, scaled(ui, WORD_HEIGHT)), pen, ALIGN_LEFT, text);
    if (word->kind == WORD_PROCEDURE)
        ui_label(ui, cut_top(&card, scaled(ui, 18)), help_pen(ui), ALIGN_LEFT, help);
    else
        ui_paragraph(ui, &card, help_pen(ui), help);
}

static bool is_taught(const WordPalette *palette, Ui *ui, const char *text)
{
    const char *key = unicode_loose_key(ui->arena, text, text + strcspn(text, " "));
    return !palette->taught || strstr(palette->taught, arena_printf(ui->arena, " %s ", key));
}

static void draw_commands(WordPalette *palette, Ui *ui, Rect *room, WordKind kind)
{
    const WordList *commands = &typing_insight(&palette->pane->typing)->commands;
    ARRAY_EACH (const Word, word, *commands)
        if (word->kind == kind && (kind == WORD_CONDITION || is_taught(palette, ui, word->text)))
            draw_word(ui, cut_top(room, card_height(ui, room->width, word->help)), word,
                      (Handler){run, palette, PALETTE_COMMAND, (int)(word - commands->items)});
}

/* There can be thousands, so all are of one height, and only those near the view are laid out. */
static void draw_procedures(WordPalette *palette, Ui *ui, Rect *room)
{
    const WordList *procedures = &typing_insight(&palette->pane->typing)->procedures;
    int height = card_height(ui, room->width, "x");
    Rect all = cut_top(room, procedures->count * height);
    Rect view = palette->scroll.view;
    int last = MIN(procedures->count - 1, (view.y + view.height - all.y) / height + 2);
    for (int i = MAX(0, (view.y - all.y) / height - 2); i <= last; i++)
        draw_word(ui, (Rect){all.x, all.y + i * height, all.width, height}, &procedures->items[i],
                  (Handler){run, palette, PALETTE_PROCEDURE, i});
}

/* ui_tabs() would find no room for both in Spanish. */
static void draw_tabs(WordPalette *palette, Ui *ui, Rect row)
{
    static const char *const labels[] = {[TAB_COMMANDS] = N_("Commands"), [TAB_CONDITIONS] = N_("Conditions")};
    Pen pen = ui_pen(ui, TEXT_SMALL, INK);
    double first = font_width(pen, _(labels[0]));
    double spare = row.width - first - font_width(pen, _(labels[1]));
    for (int i = 0; i < COUNT_OF(labels); i++) {
        Rect tab = cut_left(&row, i ? row.width : (int)(first + spare / 2) - scaled(ui, 2));
        cut_left(&row, scaled(ui, 4));
        ui_button(ui, tab,
                  &(Button){.name = labels[i], .handler = {run, palette, PALETTE_TAB, i}, .lit = palette->tab == i});
        ui_label(ui, tab, pen, ALIGN_CENTRE, _(labels[i]));
    }
}

void word_palette_draw(WordPalette *palette, Ui *ui, Rect rect)
{
    Rect view = rect_inset(ui_card(ui, rect), -scaled(ui, 3));
    if (is_taught(palette, ui, "JE") || is_taught(palette, ui, "NENI")) {
        draw_tabs(palette, ui, cut_top(&view, scaled(ui, 34)));
        cut_top(&view, scaled(ui, 6));
    }
    view.width += scaled(ui, 4);
    Rect room = ui_scroll_begin(ui, view, &palette->scroll);
    draw_commands(palette, ui, &room, palette->tab == TAB_COMMANDS ? WORD_ACTION : WORD_CONDITION);
    if (palette->tab == TAB_COMMANDS) {
        bool few = typing_insight(&palette->pane->typing)->procedures.count <= FEW_PROCEDURES;
        if (few)
            draw_procedures(palette, ui, &room);
        draw_commands(palette, ui, &room, WORD_BLOCK);
        if (!few)
            draw_procedures(palette, ui, &room);
    }
    ui_scroll_end(ui, &palette->scroll, room);
}

void word_palette_draw_counter(WordPalette *palette, Ui *ui)
{
    TextPane *pane = palette->pane;
    const Analysis *analysis = typing_insight(&pane->typing)->analysis;
    Range digits = analysis ? edit_count(analysis, pane->document->cursor) : (Range){0};
    if (digits.start == digits.end || typing_is_under_way(&pane->typing))
        return;
    Rect clip = ui_clip(ui, pane->view);
    /* They stay under the pointer when the count gets another digit. */
    Rect button = text_pane_row_end(pane, digits.start);
    int spare_cells = 1 + MAX(1, 3 - (digits.end - digits.start));
    button.width = scaled(ui, 28);
    button.x = MIN(button.x + spare_cells * pane->font.cell,
                   pane->view.x + pane->view.width - 2 * button.width - scaled(ui, 4));
    ui_button(ui, button,
              &(Button){"−", N_("Fewer times"), .handler = {run, palette, PALETTE_COUNT, -1}, .icon_only = true});
    button.x += button.width + scaled(ui, 4);
    ui_button(ui, button,
              &(Button){"+", N_("More times"), .handler = {run, palette, PALETTE_COUNT, 1}, .icon_only = true});
    ui->canvas.clip = clip;
}
