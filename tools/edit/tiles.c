/* A text as things that can be picked up, and what a level's cards mean. */
#include "compiler/front/robotin_syntax.h"
#include "tools/edit/analysis.h"
#include "tools/edit/cards.h"

static Word karel_word(Meaning meaning)
{
    Word word = {WORD_BLOCK, .line = meaning.kind, .value = meaning.value, .negated = meaning.negated};
    if (meaning.kind == LINE_ACTION)
        word.kind = WORD_ACTION;
    else if (meaning.kind == LINE_NAME)
        word.kind = WORD_PROCEDURE;
    return word;
}

static Word robotin_word(Token token)
{
    if (token.kind == TOKEN_ACTION || token.kind == TOKEN_CONDITION)
        return (Word){token.kind == TOKEN_ACTION ? WORD_ACTION : WORD_CONDITION, .value = token.builtin->value,
                      .negated = token.builtin->negated};
    if (token.kind == TOKEN_CALL)
        return (Word){.kind = WORD_PROCEDURE};
    return (Word){WORD_BLOCK, .line = token.kind == TOKEN_LABEL ? LINE_DEFINE : LINE_NONE};
}

static Range karel_tapped_part(const BlockRow *row)
{
    Meaning meaning = row->line->meaning;
    Span operand = karel_operand(row_span(row));
    if (meaning.kind == LINE_REPEAT)
        operand.end = operand.start + strspn(operand.start, "0123456789");
    else if (!role_has_condition(meaning.kind))
        return (Range){0};
    return operand.end > operand.start ? range_of(operand) : (Range){0};
}

static Tiles karel_tiles(const Analysis *analysis)
{
    Tiles tiles = {.analysis = analysis};
    const BlockRow *rows = analysis->blocks.rows;
    for (const BlockRow *row = rows; row < analysis->blocks.rows_end; row++) {
        bool is_comment = row->role == LINE_NONE;
        Span span = is_comment ? span_trim(span_whole_line(row_span(row))) : row_span(row);
        const BlockRow *opener = role_outdents(row->role) && row->opener ? row->opener : row;
        ARRAY_PUSH(analysis->arena, tiles.all,
                   (Tile){karel_word(row->line->meaning), is_comment, range_of(span), karel_tapped_part(row),
                          (int)((row->end ? row->end : row) - rows), (int)(opener - rows)});
    }
    return tiles;
}

static Tiles robotin_tiles(const Analysis *analysis)
{
    Tiles tiles = {.analysis = analysis};
    Scanner scanner = robotin_scanner(analysis->source, NULL);
    int label = -1;
    for (Token token; (token = robotin_scan(&scanner)).kind != TOKEN_END;) {
        Range range = range_of((Span){analysis->source, token_start(token), scanner.rest.start});
        int index = tiles.all.count;
        ARRAY_PUSH(analysis->arena, tiles.all,
                   (Tile){robotin_word(token), token.kind == TOKEN_COMMENT, range,
                          token.kind == TOKEN_CONDITION ? range : (Range){0}, index, index});
        if (token.kind == TOKEN_LABEL)
            label = index;
        bool may_head_next = token.kind == TOKEN_COMMENT && token.opens_line;
        if (label >= 0 && !may_head_next)
            tiles.all.items[label].last = index;
    }
    return tiles;
}

Tiles edit_tiles(const Analysis *analysis)
{
    return analysis->karel ? karel_tiles(analysis) : robotin_tiles(analysis);
}

const Tile *tile_before(const Tiles *tiles, int at)
{
    int low = 0;
    for (int high = tiles->all.count; low < high;) {
        int middle = (low + high) / 2;
        if (tiles->all.items[middle].range.start <= at)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &tiles->all.items[low - 1] : NULL;
}

/* Whether a tile is a comment that stands alone on the line just above the next. */
static bool heads_next(const Analysis *analysis, const Tile *tile)
{
    const char *text = analysis->source->text;
    Span line = span_whole_line(analysis_point(analysis, tile->range.start));
    const char *after = text + tile->range.end + strspn(text + tile->range.end, " \t");
    return tile->is_comment && span_trim(line).start == text + tile->range.start && *after == '\n' &&
           after + 1 + strspn(after + 1, " \t") == text + tile[1].range.start;
}

Range edit_piece(const Tiles *tiles, const Tile *tile)
{
    const Analysis *analysis = tiles->analysis;
    const Tile *all = tiles->all.items;
    const Tile *first = line_closes(tile->word.line) ? &all[tile->opener] : tile;
    const Tile *last = &all[first->last];
    bool is_procedure = first->word.line == LINE_DEFINE;
    while (is_procedure && first > all && heads_next(analysis, first - 1))
        first--;
    Range piece = {first->range.start, last->range.end};
    if (analysis->karel)
        piece.end = range_of(span_whole_line(analysis_point(analysis, piece.end))).end;
    else if (is_procedure)
        piece.end += (int)strspn(analysis->source->text + piece.end, ",.");
    return piece;
}

static Word karel_card(const Analysis *analysis, const char *text)
{
    const char *key = text_loose_key(analysis->arena, text);
    Word word = karel_word(line_meaning(TONGUE_CS, key));
    Meaning as_condition = line_meaning(TONGUE_CS, arena_printf(analysis->arena, "kdyz %s", key));
    if (as_condition.kind == LINE_IF)
        word = (Word){WORD_CONDITION, .value = as_condition.value, .negated = as_condition.negated};
    word.text = analysis_spelt(analysis, text);
    return word;
}

static Word robotin_card(const Analysis *analysis, const char *text)
{
    Scanner scanner = robotin_scanner(source_of_text(analysis->arena, "", text), NULL);
    Word word = robotin_word(robotin_scan(&scanner));
    word.text = arena_text(analysis->arena, text);
    return word;
}

WordList edit_cards(const Analysis *analysis, const char *const *texts, int count)
{
    WordList commands = count ? edit_commands(analysis) : (WordList){0};
    WordList cards = {0};
    for (int i = 0; i < count; i++) {
        Word card = analysis->karel ? karel_card(analysis, texts[i]) : robotin_card(analysis, texts[i]);
        ARRAY_EACH (const Word, command, commands)
            if (words_are_alike(command, &card))
                card.help = command->help;
        ARRAY_PUSH(analysis->arena, cards, card.help ? card : (Word){0});
    }
    return cards;
}

bool words_are_alike(const Word *one, const Word *other)
{
    if (one->kind != other->kind)
        return false;
    return one->kind == WORD_BLOCK ? one->line == other->line
                                   : one->value == other->value && one->negated == other->negated;
}
