/* What an editor does by itself as keys are pressed. */
#include "compiler/front/robotin_syntax.h"
#include "tools/edit/analysis.h"

/* While typing, a line of Karel is indented from the lines above it, as they are. Formatting goes by depth alone.
 *
 * In Robotín, the main program and the labels stand at the margin, and a subroutine's later lines stand under its first
 * instruction. */

const char *indent_present(const Analysis *analysis, Span span)
{
    return span_copy(analysis->arena, span_indentation(span));
}

static const char *karel_after(const Analysis *analysis, const BlockRow *row)
{
    if (!row)
        return "";
    const BlockRow *like = role_outdents(row->role) && row->opener ? row->opener : row;
    bool deeper = line_opens(row->role) || row->role == LINE_ELSE;
    return arena_printf(analysis->arena, "%s%s", indent_present(analysis, row_span(like)),
                        deeper ? analysis->style.step : "");
}

static const char *karel_indentation(const Analysis *analysis, Span point)
{
    const BlockRow *row = row_at(&analysis->blocks, point);
    if (row && !row->opener)
        return "";
    if (row && role_outdents(row->role))
        return indent_present(analysis, row_span(row->opener));
    return karel_after(analysis, row_above(&analysis->blocks, point));
}

/* A walk through Robotín's tokens. */
typedef struct {
    Scanner scanner;
    Token token;
    int body;        /* the columns before the instructions of the subroutine that the walk is in */
    Token following; /* the first after the latest comments */
} Walk;

static Walk walk_near(Span point)
{
    Span start = {point.source, point.source->text, point.source->text};
    return (Walk){robotin_scanner_near(point), .following = {.kind = TOKEN_COMMENT, .place.span = start}};
}

/* Stops before a token that starts at or after the limit. */
static bool walk_on(const Analysis *analysis, Walk *walk, const char *limit)
{
    Token last = walk->token;
    Token token = robotin_scan(&walk->scanner);
    if (token.kind == TOKEN_END || token_start(token) >= limit)
        return false;
    walk->token = token;
    if (token.kind == TOKEN_LABEL)
        walk->body = (int)strlen(analysis->style.step);
    else if (last.kind == TOKEN_LABEL && last.opens_line && last.place.line == token.place.line &&
             token.kind != TOKEN_COMMENT)
        walk->body = unicode_width(last.place.span.start, token.place.span.start);
    return true;
}

/* For the line that the walk's token opens. A comment goes with what follows it. */
static int walk_columns(Walk *walk)
{
    if (walk->token.kind != TOKEN_COMMENT)
        return walk->token.kind == TOKEN_LABEL ? 0 : walk->body;
    if (walk->following.kind != TOKEN_END && walk->following.place.span.start < walk->token.place.span.start) {
        Scanner ahead = walk->scanner;
        do
            walk->following = robotin_scan(&ahead);
        while (walk->following.kind == TOKEN_COMMENT);
    }
    return walk->following.kind == TOKEN_LABEL || walk->following.kind == TOKEN_END ? 0 : walk->body;
}

/* For a line that starts, or would start, at the point. */
static const char *robotin_from(const Analysis *analysis, Span point, const char *line_end)
{
    Walk walk = walk_near(point);
    for (Walk next = walk; walk_on(analysis, &next, point.start);)
        walk = next;
    if (walk.token.kind == TOKEN_COMMENT && walk.token.place.span.end >= point.start)
        return indent_present(analysis, point);
    int body = walk.body;
    return arena_printf(analysis->arena, "%*s", walk_on(analysis, &walk, line_end) ? walk_columns(&walk) : body, "");
}

const char *edit_indentation(const Analysis *analysis, int at)
{
    Span line = span_whole_line(analysis_point(analysis, at));
    if (blocks_in_city(&analysis->blocks, line))
        return indent_present(analysis, line);
    return analysis->karel ? karel_indentation(analysis, line) : robotin_from(analysis, line, line.end);
}

const char *indent_below(const Analysis *analysis, Span span)
{
    if (blocks_in_city(&analysis->blocks, span))
        return "";
    if (!analysis->karel)
        return robotin_from(analysis, span, span_whole_line(span).end);
    const BlockRow *row = row_at(&analysis->blocks, span);
    return karel_after(analysis, row ? row : row_above(&analysis->blocks, span));
}

const char *edit_indentation_step(const Analysis *analysis)
{
    return analysis->style.step;
}

static void indent_line(const Analysis *analysis, Changes *changes, Span span, const char *unit, int count)
{
    Span blanks = span_indentation(span);
    int size = (int)strlen(unit) * count;
    if (span_length(blanks) == size && (int)strspn(blanks.start, unit) >= size)
        return;
    char *text = memset(arena_alloc(analysis->arena, (size_t)size + 1), *unit, (size_t)size);
    Range range = range_of(blanks);
    ARRAY_PUSH(analysis->arena, *changes, (Change){range, text, range.start + size});
}

Changes edit_format(const Analysis *analysis)
{
    Changes changes = {0};
    if (analysis->diagnostics.errors)
        return changes;
    for (const BlockRow *row = analysis->blocks.rows; row < analysis->blocks.rows_end; row++)
        indent_line(analysis, &changes, row_span(row), analysis->style.step, row->depth);
    Walk walk = walk_near(analysis_point(analysis, 0));
    while (!analysis->karel && walk_on(analysis, &walk, analysis->source->end))
        if (walk.token.opens_line)
            indent_line(analysis, &changes, walk.token.place.span, " ", walk_columns(&walk));
    return changes;
}

/* Whether an end stands under the opener. That says nothing where the block round it is not indented. */
static bool looks_ended(const Blocks *blocks, const BlockRow *opener)
{
    int indentation = line_indentation(opener->line);
    if (opener->opener && line_indentation(opener->opener->line) >= indentation)
        return false;
    for (const BlockRow *row = opener + 1; row < blocks->rows_end; row++)
        if (row->role != LINE_NONE && line_indentation(row->line) <= indentation)
            return role_outdents(row->role) && line_indentation(row->line) == indentation;
    return false;
}

const char *edit_missing_end(const Analysis *analysis, int at)
{
    const Blocks *blocks = &analysis->blocks;
    const BlockRow *row = row_at(blocks, analysis_point(analysis, at));
    if (!row || !line_opens(row->role) || !row_is_short_of_end(row) || looks_ended(blocks, row))
        return NULL;
    WritingStyle style = analysis->style;
    if (row->role != LINE_DEFINE || !blocks->dictionary)
        style.letter_case = letter_case_of(row_span(row));
    return style_spell(analysis->arena, style,
                       span_of_text(tongue_prose(analysis->arena, edit_tongue(analysis), karel_end_of(row->role))));
}

/* The end on the next line, if the one on this row has made it one too many. */
static const BlockRow *superseded_end(const Blocks *blocks, const BlockRow *row)
{
    const BlockRow *next = row_below(blocks, row_span(row));
    if (!line_closes(row->role) || !row->opener || !next || next->line->place.line != row->line->place.line + 1)
        return NULL;
    bool is_bare_end = line_closes(next->role) && next->role != LINE_UNTIL && !next->line->has_comment;
    if (!is_bare_end || line_indentation(next->line) != line_indentation(row->opener->line))
        return NULL;
    for (const BlockRow *later = next; later < blocks->rows_end && later->role != LINE_DEFINE; later++)
        if (line_closes(later->role) && !later->opener)
            return next;
    return NULL;
}

/* KONECNE was an end until its sixth letter. */
static bool starts_like_end(Arena *arena, Tongue tongue, Span statement)
{
    const char *key = span_loose_key(arena, statement);
    const Keyword *const tables[] = {karel_whole_lines, karel_first_words};
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const Keyword *keyword = tables[i]; *keyword->said; keyword++)
            if (role_outdents(keyword->kind) && starts_with(key, text_loose_key(arena, keyword->said[tongue])))
                return true;
    return false;
}

/* Whether what stands before the point on its line decides where the line belongs. */
static bool places_itself(const Analysis *analysis, Span point)
{
    if (analysis->karel) {
        const BlockRow *row = row_at(&analysis->blocks, point);
        return row && row->opener && point.start >= row_span(row).end &&
               starts_like_end(analysis->arena, edit_tongue(analysis), row_span(row));
    }
    Scanner scanner = {.rest = span_whole_line(point)};
    return robotin_scan(&scanner).kind == TOKEN_LABEL && scanner.rest.start == point.start;
}

Change edit_reindent(const Analysis *analysis, int cursor)
{
    Span point = analysis_point(analysis, cursor);
    if (!places_itself(analysis, point))
        return (Change){0};
    const char *wanted = edit_indentation(analysis, cursor);
    if (strcmp(wanted, indent_present(analysis, point)) == 0)
        return (Change){0};
    Change change = change_of(analysis, span_indentation(point), wanted, "");
    change.cursor += range_of(point).start - change.range.end;
    return change;
}

Change edit_enter(const Analysis *analysis, int cursor)
{
    Arena *arena = analysis->arena;
    Span point = analysis_point(analysis, cursor);
    Span line = span_whole_line(point);
    Span blanks = span_indentation(line);
    if (point.start <= blanks.end) {
        const char *kept = span_is_blank(line) ? indent_below(analysis, line) : indent_present(analysis, line);
        return change_of(analysis, blanks, arena_printf(arena, "\n%s", kept), "");
    }
    Span rest = {line.source, point.start, line.end};
    Span replaced = {line.source, point.start, span_is_blank(rest) ? line.end : span_trim(rest).start};
    const char *before = arena_printf(arena, "\n%s", indent_below(analysis, point));
    const char *after = "";

    const BlockRow *row = span_is_blank(rest) ? row_at(&analysis->blocks, point) : NULL;
    const BlockRow *next = row_below(&analysis->blocks, point);
    const char *end = row ? edit_missing_end(analysis, cursor) : NULL;
    /* A block that has a body already gets its end from the error's fix. */
    if (end && !(next && line_indentation(next->line) > line_indentation(row->line)))
        after = arena_printf(arena, "\n%s%s", indent_present(analysis, line), end);
    else if (row && superseded_end(&analysis->blocks, row))
        replaced.end = span_whole_line(row_span(next)).end;

    Change settled = edit_reindent(analysis, cursor);
    if (settled.text) {
        before = arena_printf(arena, "%s%.*s%s", settled.text, (int)(point.start - blanks.end), blanks.end, before);
        replaced.start = line.start;
    }
    return change_of(analysis, replaced, before, after);
}
