/* While typing, a line of Karel is indented from the lines above it, as they are. Formatting goes by depth alone.
 *
 * In Robotín, the main program and the labels stand at the margin, and a subroutine's later lines stand under its first
 * instruction. */
#include "tools/edit/indent.h"

#include "compiler/front/robotin_scan.h"
#include "runtime/text/unicode.h"

#include <string.h>

const char *indent_present(const Analysis *analysis, Span span)
{
    Span blanks = span_indentation(span);
    return span_copy(analysis->arena, blanks);
}

static const char *karel_after(const Analysis *analysis, const BlockRow *row)
{
    if (!row)
        return "";
    const BlockRow *like = role_outdents(row->role) && row->opener ? row->opener : row;
    bool deeper = line_opens(row->role) || row->role == LINE_ELSE;
    return arena_printf(analysis->arena, "%s%s", indent_present(analysis, row_span(like)),
                        deeper ? analysis->habits.step : "");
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
    if (token.kind == TOKEN_END || token.place.span.start - (token.kind == TOKEN_COMMENT) >= limit)
        return false;
    walk->token = token;
    if (token.kind == TOKEN_LABEL)
        walk->body = (int)strlen(analysis->habits.step);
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
    return analysis->habits.step;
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
        indent_line(analysis, &changes, row_span(row), analysis->habits.step, row->depth);
    Walk walk = walk_near(analysis_point(analysis, 0));
    while (!analysis->karel && walk_on(analysis, &walk, analysis->source->end))
        if (walk.token.opens_line)
            indent_line(analysis, &changes, walk.token.place.span, " ", walk_columns(&walk));
    return changes;
}
