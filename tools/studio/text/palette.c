/* Cards lie in a grid, and a long one takes several cells. To fit a height they first get lower, and then the grid gets
 * more columns. Only a text with very many procedures makes it scroll. */
#include "tools/studio/text/palette.h"

#include "tools/studio/text/card_look.h"

static bool has_like(const WordList *cards, const Word *word)
{
    ARRAY_EACH (const Word, card, *cards)
        if (words_are_alike(card, word))
            return true;
    return false;
}

/* Once the procedure that a card names has been made, its call takes the card's place. */
static Word named_or_call(const AnalysedText *analysed, Word card)
{
    const char *after_keyword = strchr(card.text, ' ');
    const char *name = after_keyword ? after_keyword + 1 : card.text;
    const char *key = unicode_loose_key(analysed->arena, name, name + strcspn(name, ":"));
    ARRAY_EACH (const Word, own, analysed->procedures)
        if (strcmp(text_loose_key(analysed->arena, own->text), key) == 0)
            return *own;
    return card;
}

/* One for each text, though it may have no text of its own. C's go by their names. */
static WordList offered_words(const Palette *palette, const AnalysedText *analysed, WordList commands)
{
    CardTexts offered = palette->offered;
    if (analysed->analysis)
        return edit_cards(analysed->analysis, offered.texts, offered.count);
    WordList words = {0};
    for (int i = 0; i < offered.count; i++) {
        Word named = {0};
        ARRAY_EACH (const Word, command, commands)
            if (strcmp(command->text, offered.texts[i]) == 0)
                named = *command;
        ARRAY_PUSH(analysed->arena, words, named);
    }
    return words;
}

/* A tap changes a block's count or condition, so of earlier levels' cards one of each kind will do. */
static void gather_offered(Palette *palette, const AnalysedText *analysed, WordList commands)
{
    Arena *arena = analysed->arena;
    WordList offered = offered_words(palette, analysed, commands);
    bool has_blocks = false;
    for (int i = 0; i < offered.count; i++) {
        Word card = offered.items[i];
        has_blocks |= card.kind == WORD_BLOCK;
        if (!card.text || i >= palette->offered.fresh)
            continue;
        ARRAY_PUSH(arena, palette->as_offered, card);
        ARRAY_PUSH(arena, palette->cards, card.line == LINE_DEFINE ? named_or_call(analysed, card) : card);
    }
    palette->fresh = palette->cards.count;
    const Word *definition = NULL;
    ARRAY_EACH (const Word, command, commands) {
        const Word *card = has_blocks && command->line == LINE_END ? command : NULL;
        for (int i = offered.count - 1; i >= 0; i--)
            if (offered.items[i].text && words_are_alike(&offered.items[i], command))
                card = &offered.items[i];
        if (!card || has_like(&palette->cards, card))
            continue;
        if (card->line == LINE_DEFINE)
            definition = command;
        else
            ARRAY_PUSH(arena, palette->cards, *card);
    }
    /* It comes when the level's names are used up, and must move no other card then. */
    if (definition)
        ARRAY_PUSH(arena, palette->cards, *definition);
}

static bool is_among_fresh(const Palette *palette, const Word *own)
{
    for (int i = 0; i < palette->fresh; i++)
        if (palette->cards.items[i].text == own->text)
            return true;
    return false;
}

/* Robotín has a, d, i, e. With d and e swapped, the left turn is beside the right one, and to its left. */
static WordList with_turns_together(Arena *arena, WordList commands)
{
    WordList ordered = {0};
    int right = -1;
    ARRAY_EACH (const Word, command, commands) {
        bool is_action = command->kind == WORD_ACTION;
        if (is_action && command->value == ACTION_TURN_RIGHT)
            right = ordered.count;
        bool swaps = is_action && command->value == ACTION_SWITCH && right >= 0;
        ARRAY_PUSH(arena, ordered, swaps ? commands.items[right] : *command);
        if (swaps)
            ordered.items[right] = *command;
    }
    return ordered;
}

static void gather(Palette *palette)
{
    TextPane *pane = palette->hand->pane;
    const AnalysedText *analysed = typing_analysed(&pane->typing);
    WordList *in_c = &palette->in_c[palette->robot];
    if (palette->analysis == pane->typing.analyses && palette->gathered_for == palette->robot)
        return;
    if (!analysed->analysis && in_c->count == 0)
        *in_c = edit_c_cards(pane->document->arena, palette->robot);
    WordList commands = with_turns_together(analysed->arena, analysed->analysis ? analysed->commands : *in_c);
    palette->analysis = pane->typing.analyses;
    palette->gathered_for = palette->robot;
    palette->cards = palette->as_offered = (WordList){0};
    gather_offered(palette, analysed, commands);
    /* Karel's conditions stand only in a block's first line, where they are tapped. */
    bool is_whole_language = palette->cards.count == 0;
    ARRAY_EACH (const Word, command, commands)
        if (is_whole_language && (command->kind != WORD_CONDITION || !text_pane_is_karel(pane)))
            ARRAY_PUSH(analysed->arena, palette->cards, *command);
    palette->commands = palette->cards.count;
    ARRAY_EACH (const Word, own, analysed->procedures)
        if (!is_among_fresh(palette, own))
            ARRAY_PUSH(analysed->arena, palette->cards, *own);
}

/* The grid. */

enum { LEAST_CELL = 39, HIGHEST_CARD = 44, LOWEST_CARD = 27, CARD_GAP = 4 }; /* to be scaled */
enum { FEWEST_COLUMNS = 4, MOST_COLUMNS = 9, MOST_FITTED = 30 };

typedef struct {
    int columns, pitch, gap; /* the pitch is that of a column, with its gap */
    int row, column;         /* where the next card goes */
} Grid;

/* A card that becomes a call keeps its room. */
static int width_of(const Palette *palette, const Ui *ui, int index)
{
    return card_width(ui, &(index < palette->fresh ? palette->as_offered : palette->cards).items[index]);
}

/* In cells. Where there is room, the level's own cards have a row each. */
static Rect next_cells(const Palette *palette, const Ui *ui, Grid *grid, int index)
{
    const Word *card = &palette->cards.items[index];
    int span = MIN(FEWEST_COLUMNS, (width_of(palette, ui, index) + grid->gap + grid->pitch - 1) / grid->pitch);
    if (index < palette->fresh && grid->columns == FEWEST_COLUMNS)
        span = FEWEST_COLUMNS;
    /* A condition stands beside its opposite. */
    bool starts_pair = index + 1 < palette->commands && card[1].kind == WORD_CONDITION && card[1].negated &&
                       card->kind == WORD_CONDITION && card->value == card[1].value;
    if (grid->column > 0 && grid->column + span + (starts_pair ? span : 0) > grid->columns) {
        grid->row++;
        grid->column = 0;
    }
    grid->column += span;
    return (Rect){grid->column - span, grid->row, span, 1};
}

/* The same, but a card that ends a row reaches the row's end. */
static Rect next_stretched(const Palette *palette, const Ui *ui, Grid *grid, int index)
{
    Rect cells = next_cells(palette, ui, grid, index);
    Grid later = *grid;
    bool is_last = index + 1 == palette->cards.count;
    if (is_last ? grid->columns == FEWEST_COLUMNS : next_cells(palette, ui, &later, index + 1).y > cells.y)
        cells.width = grid->columns - cells.x;
    return cells;
}

/* Of no more cards than could ever fit. */
static int rows_needed(const Palette *palette, const Ui *ui, Grid grid)
{
    for (int i = 0; i < MIN(palette->cards.count, MOST_FITTED); i++)
        next_cells(palette, ui, &grid, i);
    return grid.row + 1;
}

static int lowest_card(const Ui *ui)
{
    return MAX(ui->size.target, scaled(ui, LOWEST_CARD));
}

/* The fewest columns hold the longest command. */
static int least_pitch(const Palette *palette, const Ui *ui)
{
    int widest = FEWEST_COLUMNS * scaled(ui, LEAST_CELL);
    for (int i = 0; i < palette->commands; i++)
        widest = MAX(widest, width_of(palette, ui, i) + scaled(ui, CARD_GAP));
    return (widest + FEWEST_COLUMNS - 1) / FEWEST_COLUMNS;
}

int palette_width(Palette *palette, Ui *ui, int height)
{
    gather(palette);
    Grid grid = {FEWEST_COLUMNS, least_pitch(palette, ui), .gap = scaled(ui, CARD_GAP)};
    int margins = 2 * ui->size.tight_gap - grid.gap;
    int rows = (height - margins) / (lowest_card(ui) + grid.gap);
    bool may_widen = !palette->hand->pane->typing.language->has_long_lines && palette->cards.count <= MOST_FITTED;
    while (may_widen && grid.columns < MOST_COLUMNS && rows_needed(palette, ui, grid) > rows)
        grid.columns++;
    return grid.columns * grid.pitch + margins;
}

static void write_card(void *target, int command, int index)
{
    (void)command;
    Palette *palette = target;
    hand_write(palette->hand, &palette->cards.items[index]);
}

static bool listen_to_card(void *target, const Event *event)
{
    Palette *palette = target;
    Hand *hand = palette->hand;
    const Word *card = event->kind == EVENT_PRESS ? &palette->cards.items[hand->pane->ui->held.value] : NULL;
    return hand_listen_to_card(hand, card, event);
}

static void draw_one(Palette *palette, Ui *ui, Rect rect, int index, Rect spare)
{
    const Word *card = &palette->cards.items[index];
    Zone zone = card_zone(ui, rect, card, "write", (Handler){write_card, palette, 0, index});
    zone.area.listener = listen_to_card;
    zone.area.target = palette;
    zone.area.takes_drags = true;
    zone.area.lets_scroll = palette->scroll.height > palette->scroll.view.height;
    /* A tip would cover other cards, so the help goes under them if it fits. */
    Pen pen = ui_pen(ui, TEXT_SMALL, SOFT_INK);
    bool is_explained = ui_hovers(ui, rect) || handler_equal(ui->focus, zone.handler);
    bool help_fits = is_explained && ui_paragraph_height(pen, spare.width, card_help(ui, card)) <= spare.height;
    zone.shows_tip = !help_fits && !hand_carries(palette->hand);
    if (help_fits && (ui_hovers(ui, rect) || !ui_hovers(ui, palette->scroll.view)))
        font_paragraph(&ui->canvas, pen, spare, pen.size * 7 / 5, card_help(ui, card));
    ui_add_zone(ui, zone);
    draw_card(ui, rect, card);
    if (index < palette->fresh)
        canvas_outline(&ui->canvas, rect, scaled(ui, 7), scaled(ui, 3), AMBER);
}

/* While no card is pointed at, which for a finger is nearly always. */
static void explain_fresh(const Palette *palette, Ui *ui, Layout *under)
{
    Pen pen = ui_pen(ui, TEXT_SMALL, SOFT_INK);
    for (int i = 0; i < palette->fresh; i++) {
        const char *words = card_zone(ui, (Rect){0}, &palette->cards.items[i], "", (Handler){0}).words;
        int height = ui_paragraph_height(pen, under->rest.width, words);
        if (height > under->rest.height)
            return;
        font_paragraph(&ui->canvas, pen, layout_next(under, height + ui->size.gap), pen.size * 7 / 5, words);
    }
}

/* While a tile is carried, the palette is where it can be thrown. */
static void draw_as_bin(Palette *palette, Ui *ui, Rect rect)
{
    bool is_aimed_at = hand_discards(palette->hand);
    Colour ink = is_aimed_at ? RED : SOFT_INK;
    Spot centre = rect_centre(rect);
    canvas_rounded(&ui->canvas, rect, scaled(ui, CORNER), faded(is_aimed_at ? PALE_RED : WHITE, 0.88));
    draw_bin(ui, centre, ui->size.card * 0.7, ink);
    font_centred(&ui->canvas, ui_bold(ui, TEXT_NORMAL, ink), (Spot){centre.x, centre.y + ui->size.item},
                 _("Take away"));
}

void palette_draw(Palette *palette, Ui *ui, Rect rect)
{
    gather(palette);
    ui_card(ui, rect);
    Rect room = ui_inset(ui, rect, GAP_TIGHT);
    Grid grid = {.gap = scaled(ui, CARD_GAP)};
    grid.columns = MAX(FEWEST_COLUMNS, (room.width + grid.gap) / least_pitch(palette, ui));
    grid.pitch = MAX(1, (room.width + grid.gap) / grid.columns);
    int rows = rows_needed(palette, ui, grid);
    int height = MAX(lowest_card(ui), MIN((room.height + grid.gap) / rows - grid.gap, scaled(ui, HIGHEST_CARD)));
    Layout under = ui_column(ui, ui_inset(ui, room, GAP_TIGHT), GAP_NONE);
    layout_next(&under, palette->cards.count > MOST_FITTED ? room.height : rows * (height + grid.gap));
    Layout list = ui_list_begin(ui, room, GAP_NONE, &palette->scroll);
    for (int i = 0; i < palette->cards.count; i++) {
        Rect cells = next_stretched(palette, ui, &grid, i);
        Rect card = {room.x + cells.x * grid.pitch, list.rest.y + cells.y * (height + grid.gap),
                     cells.width * grid.pitch - grid.gap, height};
        /* There can be thousands. The keys must still reach those just out of view. */
        if (i < MOST_FITTED || (card.y + 3 * height > room.y && card.y - 2 * height < room.y + room.height))
            draw_one(palette, ui, card, i, under.rest);
    }
    if (!ui_hovers(ui, room) && ui->focus.target != palette)
        explain_fresh(palette, ui, &under);
    list.rest.y += (grid.row + 1) * (height + grid.gap) - grid.gap;
    ui_list_end(&list, &palette->scroll);
    if (hand_carries(palette->hand) && palette->hand->tile)
        draw_as_bin(palette, ui, rect);
}
