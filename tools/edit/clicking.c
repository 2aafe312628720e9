/* Writing by clicks alone. Each click leaves the cursor where the next one makes sense: in a new block, and after a
 * block once its KONEC is clicked. */
#include "compiler/front/robotin_syntax.h"
#include "tools/edit/analysis.h"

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

static Change write_statement(const Analysis *analysis, Slot slot, const char *text, const char *end)
{
    return write_lines(analysis, slot, slot.above ? indent_below(analysis, row_span(slot.above)) : "", text, end);
}

static Change write_procedure(const Analysis *analysis, Slot slot, const char *keyword)
{
    const BlockRow *outermost = row_open_after(slot.above);
    while (outermost && outermost->opener)
        outermost = outermost->opener;
    if (outermost && outermost->end)
        slot = slot_below(analysis, row_span(outermost->end));
    slot.before = *slot.before ? "\n\n" : "";
    slot.after = *slot.after ? "\n\n" : "";
    const char *stem = style_spell(analysis->arena, analysis->style, span_of_text("NOVY"));
    const char *name = free_name(analysis, stem, arena_printf(analysis->arena, "%s ", stem));
    return write_lines(analysis, slot, "",
                       analysis->blocks.dictionary ? name : arena_printf(analysis->arena, "%s %s", keyword, name),
                       "KONEC");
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
        return write_statement(analysis, slot,
                               arena_printf(analysis->arena, "%s %s", analysis_spelt(analysis, "KDYZ"), text), "KONEC");
    Span operand = karel_operand(row_span(row));
    if (span_length(operand) == 0)
        text = arena_printf(analysis->arena, " %s", text);
    Change change = change_of(analysis, operand, text, "");
    if (row != row_at(&analysis->blocks, point))
        change.cursor = range_of(point).start + (point.start > operand.end ? change.cursor - change.range.end : 0);
    return change;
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
    for (const BlockRow *row = opener; row < opener->end; row++)
        if (row->role == LINE_ELSE && row->opener == opener)
            return change_of(analysis, span_at_end(span_whole_line(row_span(row))), "", "");
    return write_lines(analysis, slot_at(analysis, span_at_start(end)), blanks, text, "");
}

static Change karel_write(const Analysis *analysis, Span point, const Word *word)
{
    if (word->kind == WORD_CONDITION)
        return write_condition(analysis, point, word->text);
    Slot slot = slot_at(analysis, point);
    if (word->kind != WORD_BLOCK)
        return write_statement(analysis, slot, word->text, NULL);
    LineKind kind = karel_meaning(text_loose_key(analysis->arena, word->text)).kind;
    if (kind == LINE_DEFINE)
        return write_procedure(analysis, slot, word->text);
    if (role_outdents(kind))
        return write_end(analysis, slot, kind, word->text);
    return write_statement(analysis, slot, word->text, karel_end_of(kind));
}

static Change robotin_write(const Analysis *analysis, Span point, const Word *word)
{
    const Source *source = analysis->source;
    if (word->kind == WORD_BLOCK) {
        bool fresh = source->end > source->text && source->end[-1] == '\n';
        return change_of(analysis, (Span){source, source->end, source->end},
                         arena_printf(analysis->arena, "%s%s: ", fresh ? "" : "\n", free_name(analysis, "s1", "s")),
                         "");
    }
    Token token = robotin_token_at(point);
    if (token.kind != TOKEN_END && (point.start > token.place.span.start || token.kind == TOKEN_COMMENT)) {
        Scanner scanner = {.rest = {source, token_start(token), source->end}};
        robotin_scan(&scanner);
        point = span_at_start(scanner.rest);
    }
    const char *next = point.start;
    bool space_before = point.start > source->text && !strchr(" \t\n", point.start[-1]);
    bool space_after = next < source->end && unicode_is_word(unicode_next(&next, source->end));
    const char *text = arena_printf(analysis->arena, "%s%s", space_before ? " " : "", word->text);
    return change_of(analysis, point, text, space_after ? " " : "");
}

Change edit_write(const Analysis *analysis, int cursor, const Word *word)
{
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
    if (before.end > line.start || rest == line.end)
        found.start = before.end;
    if (before.end <= line.start)
        found.end = rest;
    return change_of(analysis, found, "", "");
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

static Change remove_block(const Analysis *analysis, const BlockRow *opener)
{
    Span line = span_whole_line(row_span(opener));
    Span lines = {line.source, line.start, span_whole_line(row_span(opener->end)).end};
    const char *step = analysis->style.step;
    Stream kept = {0};
    while (source_next_line(line.source, &line) && line.end < lines.end) {
        const BlockRow *row = row_at(&analysis->blocks, line);
        line.start += starts_with(line.start, step) ? strlen(step) : 0;
        if (!span_is_blank(line) && !(row && row->role == LINE_ELSE && row->opener == opener))
            stream_printf(&kept, "\n%.*s", span_length(line), line.start);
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

Range edit_count(const Analysis *analysis, int cursor)
{
    if (!analysis->karel)
        return (Range){0};
    Span point = analysis_point(analysis, cursor);
    const BlockRow *row = row_at(&analysis->blocks, point);
    for (row = row ? row : row_open_after(row_above(&analysis->blocks, point)); row; row = row->opener) {
        Span count = karel_operand(row_span(row));
        count.end = row->role == LINE_REPEAT ? count.start + strspn(count.start, "0123456789") : count.start;
        if (count.end > count.start)
            return range_of(count);
    }
    return (Range){0};
}
