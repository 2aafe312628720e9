#include "compiler/studio/text/palette.h"

#include "compiler/studio/text/by_mouse.h"
#include "runtime/base/bounds.h"
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"

#include <stdlib.h>

enum { PALETTE_TAB, PALETTE_COMMAND, PALETTE_PROCEDURE, PALETTE_COUNT };
enum { TAB_COMMANDS, TAB_CONDITIONS };

static void change_count(TextPane *pane, const Insight *insight, int by)
{
    int cursor = pane->document->cursor;
    Range digits = mouse_count(insight->analysis, cursor);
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

static void draw_word(Ui *ui, Rect *room, const Word *word, Handler handler)
{
    static const char tints[] = {[WORD_ACTION] = TINT_ACTION,
                                 [WORD_BLOCK] = TINT_KEYWORD,
                                 [WORD_CONDITION] = TINT_VALUE,
                                 [WORD_PROCEDURE] = TINT_NAME};
    int margin = scaled(ui, 7);
    CodeFont font = code_font(ui, 16);
    Pen small = ui_pen(ui, 13, SOFT_INK);
    /* There can be thousands of procedures, so theirs is not measured. */
    bool own = word->kind == WORD_PROCEDURE;
    int help = own ? (*word->help != '\0') * small.size * 7 / 5
                   : ui_paragraph_height(small, room->width - 2 * margin, word->help);
    Rect card = cut_top(room, font.line_height + help + scaled(ui, 8));
    cut_top(room, scaled(ui, 4));
    if (own && rect_overlap(rect_inset(card, -ui->canvas.clip.height), ui->canvas.clip).height <= 0)
        return;
    const char *text = text_printable(ui->arena, word->text);
    font.pen.colour = tint_colour(tints[word->kind]);
    font.pen.bold = true;
    canvas_rounded(&ui->canvas, card, scaled(ui, 8), mixed(WHITE, font.pen.colour, ui_hovers(ui, card) ? 0.2 : 0.08));
    Area area = {arena_printf(ui->arena, "write %s", text), .focus = FOCUS_BY_KEYS, .pointer = POINTER_HAND};
    ui_add_zone(ui, (Zone){ZONE_BUTTON, card, .area = area, handler, .words = word->help});
    Rect inside = {card.x + margin, card.y + scaled(ui, 3), card.width - 2 * margin, card.height};
    ui_label(ui, cut_top(&inside, font.line_height), font.pen, ALIGN_LEFT, text);
    if (own)
        ui_label(ui, cut_top(&inside, help), small, ALIGN_LEFT, text_printable(ui->arena, word->help));
    else
        ui_paragraph(ui, &inside, small, word->help);
}

static void draw_commands(WordPalette *palette, Ui *ui, Rect *room, WordKind kind)
{
    const WordList *commands = &typing_insight(&palette->pane->typing)->commands;
    for (int i = 0; i < commands->count; i++)
        if (commands->items[i].kind == kind)
            draw_word(ui, room, &commands->items[i], (Handler){run, palette, PALETTE_COMMAND, i});
}

void word_palette_draw(WordPalette *palette, Ui *ui, Rect rect)
{
    const WordList *procedures = &typing_insight(&palette->pane->typing)->procedures;
    Rect view = rect_inset(ui_card(ui, rect), -scaled(ui, 3));
    const Button tabs[] = {{.label = N_("Commands"),
                            .handler = {run, palette, PALETTE_TAB, TAB_COMMANDS},
                            .lit = palette->tab == TAB_COMMANDS},
                           {.label = N_("Conditions"),
                            .handler = {run, palette, PALETTE_TAB, TAB_CONDITIONS},
                            .lit = palette->tab == TAB_CONDITIONS}};
    ui_tabs(ui, cut_top(&view, scaled(ui, 34)), tabs, COUNT_OF(tabs));
    cut_top(&view, scaled(ui, 6));
    view.width += scaled(ui, 4);
    Rect room = ui_scroll_begin(ui, view, &palette->scroll);
    draw_commands(palette, ui, &room, palette->tab == TAB_COMMANDS ? WORD_ACTION : WORD_CONDITION);
    if (palette->tab == TAB_COMMANDS) {
        draw_commands(palette, ui, &room, WORD_BLOCK);
        for (int i = 0; i < procedures->count; i++)
            draw_word(ui, &room, &procedures->items[i], (Handler){run, palette, PALETTE_PROCEDURE, i});
    }
    ui_scroll_end(ui, &palette->scroll, room);
}

void word_palette_draw_counter(WordPalette *palette, Ui *ui)
{
    TextPane *pane = palette->pane;
    const Analysis *analysis = typing_insight(&pane->typing)->analysis;
    Range digits = analysis ? mouse_count(analysis, pane->document->cursor) : (Range){0};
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
