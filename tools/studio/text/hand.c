#include "tools/studio/text/hand.h"

#include "tools/studio/text/card_look.h"

#include <stdlib.h>

enum { SLOP = 5, SCROLL_STEP = 9 }; /* to be scaled */

static void let_go(Hand *hand)
{
    hand->card = NULL;
    hand->tile = NULL;
    hand->carries = false;
}

/* The text can change meanwhile, by a key or from its file; and a dialog can take the release. */
static bool holds(Hand *hand)
{
    TextPane *pane = hand->pane;
    typing_analysed(&pane->typing);
    if (hand->analysis != pane->typing.analyses || !pane->ui || !pane->ui->held.target || pane->ui->had_dialog)
        let_go(hand);
    return hand->card || hand->tile;
}

bool hand_carries(Hand *hand)
{
    return holds(hand) && hand->carries;
}

static const Tiles *tiles_of(const Hand *hand)
{
    return analysed_tiles(typing_analysed(&hand->pane->typing));
}

static bool is_over_text(const Hand *hand)
{
    return rect_contains(rect_inset(hand->reach, -hand->pane->ui->size.gap), hand->at);
}

bool hand_discards(Hand *hand)
{
    return hand_carries(hand) && hand->tile && !is_over_text(hand);
}

void hand_write(Hand *hand, const Word *card)
{
    TextPane *pane = hand->pane;
    const Document *document = pane->document;
    const AnalysedText *analysed = typing_analysed(&pane->typing);
    text_pane_apply(pane,
                    analysed->analysis
                        ? edit_write(analysed->analysis, document->cursor, card)
                        : edit_c_write(analysed->arena, document_span(document, document_selection(document)), card));
    hand->written = document->revision;
}

/* Carrying. */

/* The start of the line whose upper half is pointed at, or the end of the one whose lower half is. */
static int line_edge_at(const TextPane *pane, Spot spot)
{
    Range line = document_line_round(pane->document, text_pane_place_at(pane, spot));
    Rect first = text_pane_cells(pane, (Range){line.start, line.start});
    Rect last = text_pane_cells(pane, (Range){line.end, line.end});
    return 2 * spot.y < first.y + last.y + last.height ? line.start : line.end;
}

static int tile_edge_at(TextPane *pane, Spot spot)
{
    const Tile *tile = text_pane_tile_at(pane, spot);
    if (!tile)
        return text_pane_place_at(pane, spot);
    return spot.x < rect_centre(text_pane_tile_rect(pane, tile)).x ? tile->range.start : tile->range.end;
}

static Drop drop_in_c(const Hand *hand, Spot spot)
{
    TextPane *pane = hand->pane;
    Arena *arena = typing_analysed(&pane->typing)->arena;
    int place = text_pane_place_at(pane, spot);
    Change put = edit_c_write(arena, document_span(pane->document, (Range){place, place}), hand->card);
    if (put.text && hand->card->kind == WORD_CONDITION && !strchr(put.text, '\n'))
        return (Drop){LANDS_AT, put.range, .put = put};
    place = line_edge_at(pane, spot);
    place -= place > 0 && place < document_line_round(pane->document, place).end; /* It follows the line above. */
    put = edit_c_write(arena, document_span(pane->document, (Range){place, place}), hand->card);
    return (Drop){put.text ? LANDS_BELOW : LANDS_NOWHERE, put.range, "", .put = put};
}

/* A card that is let go well below the text is for the block that has just been made, while that is empty. */
static bool is_for_empty_block(Hand *hand, Spot spot)
{
    TextPane *pane = hand->pane;
    int size = document_size(pane->document);
    Rect last = text_pane_cells(pane, (Range){size, size});
    return hand->card && hand->card->line != LINE_DEFINE && spot.y > last.y + 1.5 * last.height &&
           text_pane_is_in_slot(pane, pane->document->cursor);
}

static void aim(Hand *hand)
{
    TextPane *pane = hand->pane;
    const Analysis *analysis = typing_analysed(&pane->typing)->analysis;
    Spot spot = {hand->at.x, MAX(pane->view.y, MIN(hand->at.y, pane->view.y + pane->view.height - 1))};
    if (!is_over_text(hand)) {
        hand->drop = (Drop){0};
    } else if (!analysis) {
        hand->drop = drop_in_c(hand, spot);
    } else {
        int at = text_pane_is_karel(pane) ? line_edge_at(pane, spot) : tile_edge_at(pane, spot);
        if (is_for_empty_block(hand, spot))
            at = pane->document->cursor;
        hand->drop = hand->card ? edit_drop_card(tiles_of(hand), hand->card, at)
                                : edit_drop_tile(tiles_of(hand), hand->tile, at);
    }
}

static void take(Hand *hand, const Word *card, const Tile *tile, Spot at)
{
    hand->card = card;
    hand->tile = tile;
    hand->analysis = hand->pane->typing.analyses;
    hand->carries = false;
    hand->may_carry = true;
    hand->from = hand->at = at;
}

static void move(Hand *hand, Spot to)
{
    hand->at = to;
    hand->carries |= length_of(to.x - hand->from.x, to.y - hand->from.y) >= scaled(hand->pane->ui, SLOP);
    if (hand->carries)
        aim(hand);
}

static void put_down(Hand *hand)
{
    TextPane *pane = hand->pane;
    if (hand->tile && !is_over_text(hand))
        text_pane_apply(pane, edit_discard(tiles_of(hand), hand->tile));
    else if (hand->drop.kind != LANDS_NOWHERE)
        text_pane_apply_both(pane, hand->drop.taken, hand->drop.put);
    hand->written = pane->document->revision;
}

bool hand_scroll(Hand *hand)
{
    TextPane *pane = hand->pane;
    if (!hand_carries(hand) || !is_over_text(hand))
        return false;
    int edge = pane->font.line_height / 2;
    int way = (hand->at.y > pane->view.y + pane->view.height - edge) - (hand->at.y < pane->view.y + edge);
    int offset = pane->scroll.offset + way * scaled(pane->ui, SCROLL_STEP);
    offset = MAX(0, MIN(offset, pane->scroll.height - pane->view.height));
    if (offset == pane->scroll.offset)
        return false;
    pane->origin.y -= offset - pane->scroll.offset;
    pane->scroll.offset = offset;
    aim(hand);
    return true;
}

bool hand_listen_to_card(Hand *hand, const Word *card, const Event *event)
{
    if (event->kind == EVENT_PRESS && (event->button == SDL_BUTTON_LEFT || event->finger)) {
        /* A double click makes one procedure. */
        if (event->clicks < 2 || !hand->has_just_defined)
            take(hand, card, NULL, event->at);
        hand->has_just_defined = card->line == LINE_DEFINE;
    } else if (event->kind == EVENT_DRAG && holds(hand)) {
        move(hand, event->at);
    } else if (event->kind == EVENT_RELEASE && hand->card && hand->analysis == hand->pane->typing.analyses) {
        /* A hand that shakes has still only clicked. */
        bool has_clicked = !hand->carries || rect_contains(event->rect, hand->at);
        if (!event->cancelled && has_clicked)
            hand_write(hand, hand->card);
        else if (!event->cancelled)
            put_down(hand);
        let_go(hand);
    } else {
        return false;
    }
    return true;
}

static void open_chooser(Hand *hand, int place)
{
    hand->chooser.place = place + 1;
    hand->chooser.revision = hand->pane->document->revision;
    hand->chooser.opened_at = hand->pane->ui->pressed_at;
}

/* The pane has put the cursor where it was pressed. After a tile, the next card is written there. */
static void tap_tile(Hand *hand, const Event *event)
{
    TextPane *pane = hand->pane;
    const Tile *tile = hand->tile;
    Document *document = pane->document;
    if (document->anchor != document->cursor)
        return;
    bool is_karel = text_pane_is_karel(pane);
    bool is_on_grip = hand->from.x < text_pane_cells(pane, tile->range).x - pane->font.cell / 2.0;
    bool is_on_operand = event->finger ? !is_on_grip : document->cursor >= tile->operand.start;
    if (!is_karel || is_on_grip)
        document_select(document, tile->range.end, tile->range.end);
    if (tile->operand.end && (is_on_operand || !is_karel))
        open_chooser(hand, tile->operand.start);
}

bool hand_listen(Hand *hand, const Event *event)
{
    TextPane *pane = hand->pane;
    if (event->kind == EVENT_PRESS) {
        bool is_plain = event->finger || (event->button == SDL_BUTTON_LEFT && event->clicks < 2 && !event->shift);
        take(hand, NULL, is_plain ? text_pane_tile_at(pane, event->at) : NULL, event->at);
        hand->may_carry = text_pane_grips(pane, event->at, event->finger);
        hand->chooser.place = 0;
    } else if (event->kind == EVENT_DRAG && holds(hand) && hand->may_carry) {
        move(hand, event->at);
        if (hand->carries) {
            pane->drag_clicks = 0;
            document_select(pane->document, pane->document->cursor, pane->document->cursor);
        }
        return true;
    } else if (event->kind == EVENT_RELEASE && hand->tile && hand->analysis == pane->typing.analyses) {
        if (!event->cancelled && hand->carries)
            put_down(hand);
        else if (!event->cancelled)
            tap_tile(hand, event);
        let_go(hand);
    } else if (event->kind == EVENT_KEY) {
        bool was_busy = hand_carries(hand) || hand->chooser.place;
        let_go(hand);
        hand->chooser.place = 0;
        return was_busy && event->key == SDLK_ESCAPE;
    }
    return false;
}

/* The chooser. */

enum { CHOOSE_CONDITION, CHOOSE_COUNT, CHANGE_COUNT };
enum { COUNTS_ACROSS = 5, COUNTS_LISTED = 20 };

static const Tile *chosen_tile(const Hand *hand)
{
    return tile_before(tiles_of(hand), hand->chooser.place - 1);
}

static void choose(void *target, int command, int value)
{
    Hand *hand = target;
    TextPane *pane = hand->pane;
    const Tile *tile = chosen_tile(hand);
    Range operand = tile->operand;
    char digits[24];
    long long count = command == CHANGE_COUNT ? (long long)tile->word.value + value : value;
    snprintf(digits, sizeof digits, "%lld", MAX(1, MIN(count, MOST_REPEATS)));
    const char *text =
        command == CHOOSE_CONDITION ? typing_analysed(&pane->typing)->commands.items[value].text : digits;
    text_pane_apply(pane, (Change){operand, text, operand.start + (int)strlen(text)});
    hand->written = pane->document->revision;
    hand->chooser.revision = command == CHANGE_COUNT ? pane->document->revision : 0;
}

/* Under the operand, or else as near as it fits. Returns the column inside. */
static Layout open_popup(Hand *hand, Ui *ui, int width, int rows)
{
    Rect tapped = text_pane_cells(hand->pane, chosen_tile(hand)->operand);
    int gap = ui->size.tight_gap;
    Rect rect = {tapped.x - ui->size.control, tapped.y + tapped.height, width + 2 * gap,
                 rows * (ui->size.control + gap) + gap};
    if (rect.y + rect.height > ui->canvas.height)
        rect.y = tapped.y - rect.height;
    if (rect.y < 0)
        rect = (Rect){tapped.x + tapped.width + ui->size.wide_gap, MAX(0, ui->canvas.height - rect.height) / 2,
                      rect.width, rect.height};
    rect.x = MAX(0, MIN(rect.x, ui->canvas.width - rect.width));
    hand->chooser.rect = rect;
    draw_popup(ui, rect);
    ui_add_zone(ui, (Zone){ZONE_BUTTON, rect, .area.name = "chooser"});
    return ui_column(ui, ui_inset(ui, rect, GAP_TIGHT), GAP_TIGHT);
}

static void draw_counts(Hand *hand, Ui *ui, const Tile *tile)
{
    static const int changes[] = {-10, -1, 1, 10};
    int rows = COUNTS_LISTED / COUNTS_ACROSS + 1;
    Layout grid = open_popup(hand, ui, COUNTS_ACROSS * (ui->size.item + ui->size.tight_gap), rows);
    for (int count = 1; count <= COUNTS_LISTED; count++)
        ui_button(ui, layout_cell(&grid, count - 1, COUNTS_ACROSS, ui->size.control),
                  &(Button){.text = arena_printf(ui->arena, "%d", count),
                            .name = arena_printf(ui->arena, "choose %d", count),
                            .handler = {choose, hand, CHOOSE_COUNT, count},
                            .lit = count == tile->word.value});
    for (int i = 0; i < COUNT_OF(changes); i++)
        ui_button(ui, layout_cell(&grid, i, COUNT_OF(changes), ui->size.control),
                  &(Button){.text = arena_printf(ui->arena, "%s%d", changes[i] < 0 ? "−" : "+", abs(changes[i])),
                            .name = arena_printf(ui->arena, "count %+d", changes[i]),
                            .handler = {choose, hand, CHANGE_COUNT, changes[i]}});
}

/* Each stands beside its opposite. */
static void draw_conditions(Hand *hand, Ui *ui, const Tile *tile)
{
    const WordList *words = &typing_analysed(&hand->pane->typing)->commands;
    int count = 0;
    int widest = 0;
    ARRAY_EACH (const Word, word, *words)
        if (word->kind == WORD_CONDITION) {
            count++;
            widest = MAX(widest, card_width(ui, word));
        }
    Layout grid = open_popup(hand, ui, 2 * widest + ui->size.gap, count / 2);
    int drawn = 0;
    ARRAY_EACH (const Word, word, *words) {
        if (word->kind != WORD_CONDITION)
            continue;
        Rect rect = layout_cell(&grid, drawn++, 2, ui->size.control);
        Zone zone =
            card_zone(ui, rect, word, "choose", (Handler){choose, hand, CHOOSE_CONDITION, (int)(word - words->items)});
        zone.lit = word->value == tile->word.value && word->negated == tile->word.negated;
        zone.shows_tip = !text_pane_is_karel(hand->pane); /* Karel's say what they mean. */
        ui_add_zone(ui, zone);
        draw_card(ui, rect, word);
        if (zone.lit)
            canvas_outline(&ui->canvas, rect, scaled(ui, 7), scaled(ui, 2.5), INK);
    }
}

static void draw_chooser(Hand *hand, Ui *ui)
{
    Spot pressed = ui->pressed_at;
    bool is_pressed_elsewhere = (pressed.x != hand->chooser.opened_at.x || pressed.y != hand->chooser.opened_at.y) &&
                                !rect_contains(hand->chooser.rect, pressed);
    if (is_pressed_elsewhere || hand->chooser.revision != hand->pane->document->revision)
        hand->chooser.place = 0;
    const Tile *tile = hand->chooser.place ? chosen_tile(hand) : NULL;
    if (!tile || !tile->operand.end)
        return;
    if (tile->word.line == LINE_REPEAT)
        draw_counts(hand, ui, tile);
    else
        draw_conditions(hand, ui, tile);
}

/* What is carried. */

enum { LANDING_GREEN = 0x16A34A, MOST_IN_HAND = 6 };

static void draw_landing(const Hand *hand, Ui *ui)
{
    const TextPane *pane = hand->pane;
    const Drop *drop = &hand->drop;
    Rect sign = text_pane_cells(pane, drop->range);
    int stroke = scaled(ui, 5);
    if (drop->blanks) {
        sign.x = pane->view.x + code_column(drop->blanks, strchr(drop->blanks, '\0')) * pane->font.cell;
        sign.width = pane->view.x + pane->view.width - sign.x;
    }
    if (drop->kind == LANDS_AT && (drop->blanks || drop->range.end > drop->range.start)) {
        canvas_rounded(&ui->canvas, sign, stroke, faded(LANDING_GREEN, 0.25));
        canvas_outline(&ui->canvas, sign, stroke, scaled(ui, 3), LANDING_GREEN);
        return;
    }
    Spot from = {sign.x + stroke, sign.y + (drop->kind == LANDS_BELOW ? sign.height : 0)};
    Spot to = {sign.x + sign.width - stroke, from.y};
    if (drop->kind == LANDS_AT) {
        from.x = text_pane_gap_x(pane, drop->range.start);
        to = (Spot){from.x, sign.y + sign.height};
    }
    canvas_line(&ui->canvas, from, to, stroke + scaled(ui, 3), WHITE);
    canvas_line(&ui->canvas, from, to, stroke, LANDING_GREEN);
    canvas_disc(&ui->canvas, from, 1.3 * stroke, LANDING_GREEN);
    canvas_disc(&ui->canvas, to, 1.3 * stroke, LANDING_GREEN);
}

/* Clear of the finger, and of the sign where it will land. */
static Rect draw_held(const Hand *hand, Ui *ui, const Word *word, Spot offset)
{
    int height = scaled(ui, 32);
    int rise = ui->finger.state == FINGER_DRAGS ? 2 * height : -ui->size.gap;
    Rect rect = {(int)(hand->at.x + offset.x) + ui->size.gap, (int)(hand->at.y + offset.y) - rise,
                 MIN(card_width(ui, word), ui->size.pane), height};
    canvas_rounded(&ui->canvas, (Rect){rect.x + 2, rect.y + 3, rect.width, rect.height}, scaled(ui, 8),
                   faded(INK, 0.3));
    draw_card(ui, rect, word);
    return rect;
}

static void draw_held_piece(Hand *hand, Ui *ui)
{
    TextPane *pane = hand->pane;
    const Tiles *tiles = tiles_of(hand);
    Range piece = edit_piece(tiles, hand->tile);
    const Tile *first = tile_before(tiles, piece.start);
    const Tile *last = tile_before(tiles, piece.end - 1);
    Spot offset = {0};
    for (const Tile *tile = first; tile <= last && tile < first + MOST_IN_HAND; tile++) {
        Word word = tile->word;
        word.text = document_part(pane->document, ui->arena, tile->range);
        if (text_pane_is_karel(pane))
            offset.x = text_pane_cells(pane, tile->range).x - text_pane_cells(pane, first->range).x;
        Rect rect = draw_held(hand, ui, &word, offset);
        if (text_pane_is_karel(pane))
            offset.y += rect.height;
        else
            offset.x += rect.width;
        if (tile == first && hand_discards(hand)) {
            canvas_disc(&ui->canvas, (Spot){rect.x, rect.y}, scaled(ui, 15), WHITE);
            draw_bin(ui, (Spot){rect.x, rect.y}, scaled(ui, 22), RED);
        }
    }
}

static void veil_piece(Hand *hand, Ui *ui)
{
    TextPane *pane = hand->pane;
    const Tiles *tiles = tiles_of(hand);
    Range piece = edit_piece(tiles, hand->tile);
    for (const Tile *tile = tile_before(tiles, piece.start); tile <= tile_before(tiles, piece.end - 1); tile++)
        canvas_rounded(&ui->canvas, text_pane_tile_rect(pane, tile), scaled(ui, 7), faded(WHITE, 0.7));
}

static bool cancel_by_escape(void *target, const Event *event)
{
    return event->kind == EVENT_KEY && hand_listen(target, event);
}

void hand_draw(Hand *hand, Ui *ui)
{
    draw_chooser(hand, ui);
    if (!hand_carries(hand))
        return;
    ui_listen(ui, cancel_by_escape, hand);
    Rect clip = ui_clip(ui, rect_inset(hand->pane->view, -ui->size.gap));
    if (hand->tile)
        veil_piece(hand, ui);
    if (hand->drop.kind != LANDS_NOWHERE)
        draw_landing(hand, ui);
    ui->canvas.clip = clip;
    if (hand->card)
        draw_held(hand, ui, hand->card, (Spot){0});
    else
        draw_held_piece(hand, ui);
}
