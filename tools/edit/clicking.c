/* Writing with a pointer alone. Each click on a card leaves the cursor where the next one makes sense: in a new block,
 * and after a block once its KONEC is clicked. What is dropped is written in the same way, at the nearest place where
 * it may stand. */
#include "compiler/front/robotin_syntax.h"
#include "tools/edit/analysis.h"
#include "tools/edit/cards.h"

#include <limits.h>

/* The line before or after another. It has no start if there is none. */
static Span line_above(Span line)
{
    return line.start > line.source->text ? span_whole_line((Span){line.source, line.start - 1, line.start - 1})
                                          : (Span){0};
}

static Span line_below(Span line)
{
    return line.end < line.source->end ? span_whole_line((Span){line.source, line.end + 1, line.end + 1}) : (Span){0};
}

static bool is_gap(Span line)
{
    return line.start && span_is_blank(line);
}

static bool has_text(Span line)
{
    return line.start && !span_is_blank(line);
}

static const char *free_name(const Analysis *analysis, const char *first, const char *stem)
{
    const char *name = first;
    for (int number = 2; names_find(analysis->reading.names, span_of_text(name)); number++)
        name = arena_printf(analysis->arena, "%s%d", stem, number);
    return name;
}

/* Where a new line of Karel goes: in place of a blank one, before one that the cursor has not entered, else below. */
typedef struct {
    Span span;
    const char *before, *after; /* the line end that it needs */
    const BlockRow *above;      /* the statement that it follows, or NULL */
} Slot;

static Slot slot_below(const Analysis *analysis, Span place)
{
    const BlockRow *row = row_at(&analysis->blocks, place);
    return (Slot){span_at_end(span_whole_line(place)), "\n", "", row ? row : row_above(&analysis->blocks, place)};
}

static Slot slot_at(const Analysis *analysis, Span point)
{
    const Blocks *blocks = &analysis->blocks;
    if (blocks_in_city(blocks, point))
        point.start = point.end = blocks->city;
    Span line = span_whole_line(point);
    if (span_is_blank(line))
        return (Slot){line, "", "", row_above(blocks, line)};
    if (point.start <= span_indentation(line).end)
        return (Slot){span_at_start(line), "", "\n", row_above(blocks, line)};
    return slot_below(analysis, line);
}

/* With an end, an empty body for the cursor comes before it. */
static Change write_lines(const Analysis *analysis, Slot slot, const char *blanks, const char *text, const char *end)
{
    Arena *arena = analysis->arena;
    const char *head = arena_printf(arena, "%s%s%s", slot.before, blanks, text);
    if (!end)
        return change_of(analysis, slot.span, head, slot.after);
    const char *tail = *end ? arena_printf(arena, "\n%s%s", blanks, analysis_spelt(analysis, end)) : "";
    return change_of(analysis, slot.span, arena_printf(arena, "%s\n%s%s", head, blanks, analysis->style.step),
                     arena_printf(arena, "%s%s", tail, slot.after));
}

/* Keeps a blank line between what is written and the text above, and if asked, the text below. */
static Slot slot_apart(const Analysis *analysis, Slot slot, bool from_below)
{
    Span line = span_whole_line(slot.span);
    bool is_under_text = *slot.before || has_text(line_above(line));
    bool is_over_text = *slot.after || has_text(line_below(line));
    if (is_under_text)
        slot.before = arena_printf(analysis->arena, "%s\n", slot.before);
    if (is_over_text && from_below)
        slot.after = arena_printf(analysis->arena, "%s\n", slot.after);
    return slot;
}

static const char *slot_blanks(const Analysis *analysis, Slot slot)
{
    return slot.above ? indent_below(analysis, row_span(slot.above)) : "";
}

static Change write_statement(const Analysis *analysis, Slot slot, const char *text, const char *end)
{
    const BlockRow *ended = slot.above && line_closes(slot.above->role) ? slot.above->opener : NULL;
    if (ended && ended->role == LINE_DEFINE)
        slot = slot_apart(analysis, slot, false);
    return write_lines(analysis, slot, slot_blanks(analysis, slot), text, end);
}

static const BlockRow *outermost_round(Slot slot)
{
    const BlockRow *outermost = row_open_after(slot.above);
    while (outermost && outermost->opener)
        outermost = outermost->opener;
    return outermost;
}

/* The card may name it. */
static Change write_procedure(const Analysis *analysis, Slot slot, const char *card)
{
    Arena *arena = analysis->arena;
    const BlockRow *outermost = outermost_round(slot);
    if (outermost && outermost->end)
        slot = slot_below(analysis, row_span(outermost->end));
    int keyword = (int)strcspn(card, " ");
    const char *stem = card + keyword + 1;
    if (!card[keyword])
        stem = style_spell(arena, analysis->style, span_of_text(tongue_prose(arena, edit_tongue(analysis), "NOVY")));
    const char *name = free_name(analysis, stem, arena_printf(arena, "%s ", stem));
    const char *heading = analysis->blocks.dictionary ? name : arena_printf(arena, "%.*s %s", keyword, card, name);
    return write_lines(analysis, slot_apart(analysis, slot, true), "", heading, "KONEC");
}

static Change write_test(const Analysis *analysis, Slot slot, const char *condition)
{
    const char *text = arena_printf(analysis->arena, "%s %s", analysis_spelt(analysis, "KDYZ"), condition);
    return write_statement(analysis, slot, text, "KONEC");
}

static Change write_condition(const Analysis *analysis, Span point, const char *text)
{
    Slot slot = slot_at(analysis, point);
    const BlockRow *row = row_at(&analysis->blocks, point);
    if (!row || !role_has_condition(row->role))
        row = row_open_after(slot.above);
    while (row && !role_has_condition(row->role)) {
        bool tests_at_end = row->end && row->end->role == LINE_UNTIL;
        row = tests_at_end ? row->end : row->opener;
    }
    if (!row)
        return write_test(analysis, slot, text);
    Span operand = karel_operand(row_span(row));
    if (span_length(operand) == 0)
        text = arena_printf(analysis->arena, " %s", text);
    Change change = change_of(analysis, operand, text, "");
    if (row != row_at(&analysis->blocks, point))
        change.cursor = range_of(point).start + (point.start > operand.end ? change.cursor - change.range.end : 0);
    return change;
}

/* NULL if it has none. */
static const BlockRow *else_of(const BlockRow *opener)
{
    for (const BlockRow *row = opener; opener->end && row < opener->end; row++)
        if (row->role == LINE_ELSE && row->opener == opener)
            return row;
    return NULL;
}

/* JINAK and the ends go to the nearest block that takes them, which mostly has an end already. */
static Change write_end(const Analysis *analysis, Slot slot, LineKind kind, const char *text)
{
    const BlockRow *opener = row_open_after(slot.above);
    const BlockRow *last = slot.above;
    if (last && line_closes(last->role) && last->opener && kind != LINE_END && line_may_end(kind, last->opener->role))
        opener = last->opener;
    while (opener && !line_may_end(kind, opener->role))
        opener = opener->opener;
    if (!opener)
        return (Change){0};
    const char *blanks = indent_present(analysis, row_span(opener));
    if (!opener->end || edit_missing_end(analysis, range_of(row_span(opener)).start))
        return write_lines(analysis, slot, blanks, text, kind == LINE_ELSE ? "" : NULL);
    Span end = row_span(opener->end);
    if (kind == LINE_UNTIL)
        return change_of(analysis, end, text, "");
    if (kind != LINE_ELSE)
        return change_of(analysis, span_at_end(span_whole_line(end)), "", "");
    if (else_of(opener))
        return change_of(analysis, span_at_end(span_whole_line(row_span(else_of(opener)))), "", "");
    return write_lines(analysis, slot_at(analysis, span_at_start(end)), blanks, text, "");
}

static Change karel_write(const Analysis *analysis, Span point, const Word *word)
{
    if (word->kind == WORD_CONDITION)
        return write_condition(analysis, point, word->text);
    Slot slot = slot_at(analysis, point);
    Span below = line_below(span_whole_line(point));
    if (*slot.before && is_gap(below) && slot.above && line_opens(slot.above->role))
        slot = slot_at(analysis, below); /* It was left for the block's body. */
    if (word->kind != WORD_BLOCK)
        return write_statement(analysis, slot, word->text, NULL);
    LineKind kind = word->line;
    if (kind == LINE_DEFINE)
        return write_procedure(analysis, slot, word->text);
    if (role_outdents(kind))
        return write_end(analysis, slot, kind, word->text);
    return write_statement(analysis, slot, word->text, karel_end_of(kind));
}

/* The card's own name, else that with a number. */
static const char *new_label(const Analysis *analysis, const char *card)
{
    Arena *arena = analysis->arena;
    const char *first = arena_copy(arena, card, strcspn(card, ":"));
    return arena_printf(arena, "%s: ", free_name(analysis, first, arena_copy(arena, card, strcspn(card, "1:"))));
}

static bool starts_with_word(Span point)
{
    return point.start < point.source->end && unicode_is_word(unicode_next(&point.start, point.source->end));
}

static Change write_instruction(const Analysis *analysis, Span point, const char *word)
{
    bool space_before = point.start > point.source->text && !strchr(" \t\n", point.start[-1]);
    const char *text = arena_printf(analysis->arena, "%s%s", space_before ? " " : "", word);
    if (!starts_with_word(point))
        return change_of(analysis, point, text, "");
    Scanner rest = {.rest = {point.source, point.start, point.source->end}};
    return change_of(analysis, point, text, robotin_scan(&rest).kind == TOKEN_LABEL ? "\n" : " ");
}

static Change robotin_write(const Analysis *analysis, Span point, const Word *word)
{
    const Source *source = analysis->source;
    if (word->kind == WORD_BLOCK) {
        bool fresh = source->end > source->text && source->end[-1] == '\n';
        return change_of(analysis, (Span){source, source->end, source->end},
                         arena_printf(analysis->arena, "%s%s", fresh ? "" : "\n", new_label(analysis, word->text)), "");
    }
    Token token = robotin_token_at(point);
    if (token.kind != TOKEN_END && (point.start > token.place.span.start || token.kind == TOKEN_COMMENT)) {
        Scanner scanner = {.rest = {source, token_start(token), source->end}};
        robotin_scan(&scanner);
        point = span_at_start(scanner.rest);
    }
    return write_instruction(analysis, point, word->text);
}

/* Whether a call would be written in its own procedure, after no condition that could end it, and with no main program.
 */
static bool is_first_call(const Analysis *analysis, int cursor, const Word *word)
{
    if (word->kind != WORD_PROCEDURE || analysis->blocks.dictionary)
        return false;
    if (cursor < word->whole.start || cursor > word->whole.end)
        return false;
    Tiles tiles = edit_tiles(analysis);
    for (int i = 0; i < tiles.all.count; i = tiles.all.items[i].last + 1)
        if (!tiles.all.items[i].is_comment && tiles.all.items[i].word.line != LINE_DEFINE)
            return false;
    ARRAY_EACH (const Tile, tile, tiles.all) {
        bool is_test = tile->word.kind == WORD_CONDITION || tile->word.line == LINE_IF;
        if (is_test && tile->range.start > word->whole.start && tile->range.start < cursor)
            return false;
    }
    return true;
}

Change edit_write(const Analysis *analysis, int cursor, const Word *word)
{
    /* Nothing would run it there, so it starts the main program. */
    if (is_first_call(analysis, cursor, word))
        cursor = analysis->karel ? INT_MAX : 0;
    Span point = analysis_point(analysis, cursor);
    return analysis->karel ? karel_write(analysis, point, word) : robotin_write(analysis, point, word);
}

static Change remove_instruction(const Analysis *analysis, Span point)
{
    const Source *source = analysis->source;
    Span before = {source, source->text, source->text};
    Span found = before;
    Scanner scanner = robotin_scanner(source, NULL);
    for (Token token; (token = robotin_scan(&scanner)).kind != TOKEN_END;) {
        const char *start = token_start(token);
        if (start >= point.start && found.end > found.start)
            break;
        before = found;
        found = (Span){source, start, scanner.rest.start};
    }
    /* What separates it from the one before goes too, unless that would join two lines of instructions. */
    Span line = span_whole_line(found);
    const char *rest = found.end + strspn(found.end, " \t,.");
    bool follows_on_line = before.end > line.start;
    if (follows_on_line || rest == line.end)
        found.start = before.end;
    if (!follows_on_line)
        found.end = rest;
    return change_of(analysis, found, follows_on_line && starts_with_word(span_at_end(found)) ? " " : "", "");
}

/* Each of the kept lines has a line end before it. */
static Change replace_lines(const Analysis *analysis, Span lines, const char *kept)
{
    const Source *source = analysis->source;
    if (lines.start > source->text)
        lines.start--;
    else if (*kept)
        kept++;
    else if (lines.end < source->end)
        lines.end++;
    return change_of(analysis, lines, kept, "");
}

/* Comments stay, even those beside the lines that go. */
static Change remove_block(const Analysis *analysis, const BlockRow *opener)
{
    Span line = span_whole_line(row_span(opener));
    Span lines = {line.source, line.start, span_whole_line(row_span(opener->end)).end};
    const char *step = analysis->style.step;
    Stream kept = {0};
    for (; line.start && line.end <= lines.end; line = line_below(line)) {
        const BlockRow *row = row_at(&analysis->blocks, line);
        bool goes = row && (row == opener || (role_outdents(row->role) && row->opener == opener));
        Span rest = line;
        if (goes)
            rest = span_trim((Span){line.source, row_span(row).end, line.end});
        else if (starts_with(line.start, step))
            rest.start += strlen(step);
        if (!span_is_blank(rest))
            stream_printf(&kept, "\n%s%.*s", goes ? indent_present(analysis, line) : "", span_length(rest), rest.start);
    }
    return replace_lines(analysis, lines, stream_close(&kept, analysis->arena));
}

Change edit_removal(const Analysis *analysis, int cursor)
{
    Span point = analysis_point(analysis, cursor);
    if (!analysis->karel)
        return remove_instruction(analysis, point);
    if (blocks_in_city(&analysis->blocks, point))
        return (Change){0};
    const BlockRow *row = row_at(&analysis->blocks, point);
    const BlockRow *opener = row && line_closes(row->role) ? row->opener : row;
    return opener && opener->end ? remove_block(analysis, opener) : replace_lines(analysis, span_whole_line(point), "");
}

/* Dragging. */

static Span span_in(const Analysis *analysis, Range range)
{
    return (Span){analysis->source, analysis->source->text + range.start, analysis->source->text + range.end};
}

static const Tile *opening_tile(const Tiles *tiles, const Tile *tile)
{
    return line_closes(tile->word.line) ? &tiles->all.items[tile->opener] : tile;
}

static Span with_blanks_before(Span span)
{
    while (span.start > span.source->text && strchr(" \t\n", span.start[-1]))
        span.start--;
    return span;
}

static Change discard_lines(const Analysis *analysis, Span piece)
{
    Span first = span_whole_line(piece);
    Span above = line_above(first);
    Span below = line_below(span_whole_line(span_at_end(piece)));
    piece.start = first.start;
    /* What stood between two gaps leaves one. */
    if (is_gap(above) && !has_text(below))
        piece.start = above.start;
    else if (!above.start && is_gap(below))
        piece.end = below.end;
    return replace_lines(analysis, piece, "");
}

Change edit_discard(const Tiles *tiles, const Tile *tile)
{
    const Analysis *analysis = tiles->analysis;
    Span piece = span_in(analysis, edit_piece(tiles, tile));
    if (analysis->karel)
        return discard_lines(analysis, piece);
    if (tile->word.line != LINE_DEFINE)
        return remove_instruction(analysis, span_at_end(piece));
    return change_of(analysis, with_blanks_before(piece), "", "");
}

/* A blank line next to the point is filled if it is a block's, or the last. One that parts procedures stays, and what
 * is dropped there joins the main program. */
static Slot slot_near(const Analysis *analysis, Span point)
{
    Slot slot = slot_at(analysis, point);
    Span gap = span_whole_line(slot.span);
    if (*slot.before || *slot.after)
        gap = *slot.before ? line_below(gap) : line_above(gap);
    if (!is_gap(gap))
        return slot;
    if (row_open_after(slot.above) || gap.end == gap.source->end)
        return slot_at(analysis, gap);
    const BlockRow *next = row_below(&analysis->blocks, gap);
    if (next && next->role != LINE_DEFINE)
        return slot_at(analysis, line_below(gap));
    return has_text(line_above(gap)) ? slot_below(analysis, line_above(gap)) : slot_at(analysis, gap);
}

/* For a procedure: past the nearer end of the blocks round the slot. */
static Slot slot_outside(const Tiles *tiles, Slot slot)
{
    const Analysis *analysis = tiles->analysis;
    const BlockRow *block = outermost_round(slot);
    if (!block)
        return slot;
    if (block->end && block->end - slot.above <= slot.above - block + 1)
        return slot_below(analysis, row_span(block->end));
    Range piece = edit_piece(tiles, &tiles->all.items[block - analysis->blocks.rows]);
    return slot_at(analysis, analysis_point(analysis, piece.start));
}

static Drop drop_in(Slot slot, const char *blanks, Change put)
{
    LandingKind beside = *slot.before ? LANDS_BELOW : LANDS_ABOVE;
    return (Drop){*slot.before || *slot.after ? beside : LANDS_AT, range_of(slot.span), blanks, .put = put};
}

static Drop drop_at(Change put)
{
    return (Drop){LANDS_AT, put.range, .put = put};
}

/* The KDYŽ that a JINAK in the slot would part, if it has no other; else NULL. */
static const BlockRow *if_to_part(Slot slot, const BlockRow *carried)
{
    const BlockRow *opener = row_open_after(slot.above);
    return opener && opener->role == LINE_IF && (!else_of(opener) || else_of(opener) == carried) ? opener : NULL;
}

static Drop drop_end(const Analysis *analysis, Slot slot, const Word *card)
{
    const BlockRow *parted = card->line == LINE_ELSE ? if_to_part(slot, NULL) : NULL;
    if (parted) {
        const char *blanks = indent_present(analysis, row_span(parted));
        const BlockRow *next =
            *slot.after ? row_at(&analysis->blocks, slot.span) : row_below(&analysis->blocks, slot.span);
        return drop_in(slot, blanks, write_lines(analysis, slot, blanks, card->text, next == parted->end ? "" : NULL));
    }
    Change put = write_end(analysis, slot, card->line, card->text);
    if (!put.text || !*put.text)
        return (Drop){0};
    if (put.range.end > put.range.start)
        return drop_at(put);
    return drop_in(slot_at(analysis, analysis_point(analysis, put.range.start)), "", put);
}

/* In a dictionary, a statement outside every procedure would be taken for the name of one. */
static bool takes_statements(const Analysis *analysis, Slot slot)
{
    return !analysis->blocks.dictionary || row_open_after(slot.above);
}

static Drop karel_drop_card(const Tiles *tiles, const Word *card, Span point)
{
    const Analysis *analysis = tiles->analysis;
    Slot slot = slot_near(analysis, point);
    if (card->line == LINE_DEFINE) {
        slot = slot_outside(tiles, slot);
        return drop_in(slot, "", write_procedure(analysis, slot, card->text));
    }
    const BlockRow *row = row_at(&analysis->blocks, point);
    if (card->kind == WORD_CONDITION && row && role_has_condition(row->role))
        return drop_at(write_condition(analysis, point, card->text));
    if (role_outdents(card->line))
        return drop_end(analysis, slot, card);
    if (!takes_statements(analysis, slot))
        return (Drop){0};
    const char *end = card->kind == WORD_BLOCK ? karel_end_of(card->line) : NULL;
    return drop_in(slot, slot_blanks(analysis, slot),
                   card->kind == WORD_CONDITION ? write_test(analysis, slot, card->text)
                                                : write_statement(analysis, slot, card->text, end));
}

/* The lines after the first move as far in or out as it does. */
static const char *reindented(const Analysis *analysis, Span piece, const char *blanks)
{
    const char *old = indent_present(analysis, piece);
    Span line = span_whole_line(piece);
    Stream out = {0};
    stream_write(&out, piece.start, (size_t)(line.end - piece.start));
    for (line = line_below(line); line.start && line.start <= piece.end; line = line_below(line)) {
        const char *start = line.start + (starts_with(line.start, old) ? strlen(old) : 0);
        stream_printf(&out, "\n%s%.*s", span_length(line) > 0 ? blanks : "", (int)(line.end - start), start);
    }
    return stream_close(&out, analysis->arena);
}

static Drop karel_drop_tile(const Tiles *tiles, const Tile *tile, Span piece, Span point)
{
    const Analysis *analysis = tiles->analysis;
    const BlockRow *row = &analysis->blocks.rows[opening_tile(tiles, tile) - tiles->all.items];
    Slot slot = slot_near(analysis, point);
    if (row->role == LINE_DEFINE) {
        slot = slot_outside(tiles, slot);
        const char *text = reindented(analysis, piece, "");
        return drop_in(slot, "", write_lines(analysis, slot_apart(analysis, slot, true), "", text, NULL));
    }
    if (row->role == LINE_ELSE) {
        const BlockRow *parted = if_to_part(slot, row);
        if (!parted)
            return (Drop){0};
        const char *blanks = indent_present(analysis, row_span(parted));
        return drop_in(slot, blanks, write_lines(analysis, slot, blanks, span_copy(analysis->arena, piece), NULL));
    }
    if (!tile->is_comment && !takes_statements(analysis, slot))
        return (Drop){0};
    const char *blanks = slot_blanks(analysis, slot);
    return drop_in(slot, blanks, write_statement(analysis, slot, reindented(analysis, piece, blanks), NULL));
}

/* Right after a tile of the line, or else before its first. Only the text's first label can have anything put before
 * it, which starts a main program. */
static Span between_instructions(const Tiles *tiles, int at)
{
    const Analysis *analysis = tiles->analysis;
    Span line = span_whole_line(analysis_point(analysis, at));
    at = MAX(at, range_of(span_indentation(line)).end);
    const Tile *tile = tile_before(tiles, at);
    if (!tile || tile->range.end <= range_of(line).start)
        return analysis_point(analysis, range_of(span_indentation(line)).end);
    bool is_late_label = tile->word.line == LINE_DEFINE && at > 0;
    if (at > tile->range.start || is_late_label)
        return analysis_point(analysis, tile->range.end);
    bool follows_on_line = tile > tiles->all.items && tile[-1].range.end > range_of(line).start;
    return analysis_point(analysis, follows_on_line ? tile[-1].range.end : at);
}

/* It follows the subroutine that the position is in, or the main program. */
static Drop drop_subroutine(const Tiles *tiles, const char *text, int at)
{
    const Analysis *analysis = tiles->analysis;
    Span point = analysis_point(analysis, INT_MAX);
    ARRAY_EACH (const Tile, tile, tiles->all)
        if (tile->word.line == LINE_DEFINE && tile->range.start > at) {
            point = analysis_point(analysis, edit_piece(tiles, tile).start);
            break;
        }
    point = span_at_start(with_blanks_before(point));
    char next = point.start[strspn(point.start, " \t")];
    const char *after = next == '\n' || !next ? "" : "\n";
    Change put = change_of(analysis, point, arena_printf(analysis->arena, "\n%s", text), after);
    return (Drop){LANDS_BELOW, put.range, "", .put = put};
}

Drop edit_drop_card(const Tiles *tiles, const Word *card, int at)
{
    const Analysis *analysis = tiles->analysis;
    if (analysis->karel)
        return karel_drop_card(tiles, card, analysis_point(analysis, at));
    if (card->kind == WORD_BLOCK)
        return drop_subroutine(tiles, new_label(analysis, card->text), at);
    return drop_at(write_instruction(analysis, between_instructions(tiles, at), card->text));
}

/* Whether the piece would land in itself, or just where it is. */
static bool stays(const Analysis *analysis, Range piece, const Drop *drop)
{
    const char *text = analysis->source->text;
    const char *separators = drop->blanks ? " \t\n" : " \t,.";
    int before = drop->range.start;
    return before + (int)strspn(text + before, separators) >= piece.start &&
           before <= piece.end + (int)strspn(text + piece.end, separators);
}

Drop edit_drop_tile(const Tiles *tiles, const Tile *tile, int at)
{
    const Analysis *analysis = tiles->analysis;
    Range piece = edit_piece(tiles, tile);
    Span span = span_in(analysis, piece);
    Drop drop;
    if (analysis->karel)
        drop = karel_drop_tile(tiles, tile, span, analysis_point(analysis, at));
    else if (tile->word.line == LINE_DEFINE)
        drop = drop_subroutine(tiles, span_copy(analysis->arena, span), at);
    else
        drop = drop_at(write_instruction(analysis, between_instructions(tiles, at), span_copy(analysis->arena, span)));
    if (drop.kind == LANDS_NOWHERE || stays(analysis, piece, &drop))
        return (Drop){0};
    drop.taken = edit_discard(tiles, tile);
    Range *put = &drop.put.range;
    if (drop.taken.text && put->start >= drop.taken.range.end) {
        int growth = (int)strlen(drop.taken.text) - (drop.taken.range.end - drop.taken.range.start);
        *put = (Range){put->start + growth, put->end + growth};
        drop.put.cursor += growth;
    } else if (put->end > drop.taken.range.start) {
        return (Drop){0};
    }
    return drop;
}
