/* What writing by clicks needs besides edit_write(). */
#include "compiler/front/robotin_scan.h"
#include "runtime/base/stream.h"
#include "runtime/base/words.h"
#include "tools/edit/analysis.h"

#include <string.h>

static Change remove_instruction(const Analysis *analysis, Span point)
{
    const Source *source = analysis->source;
    Span before = {source, source->text, source->text};
    Span found = before;
    Scanner scanner = robotin_scanner(source, NULL);
    for (Token token; (token = robotin_scan(&scanner)).kind != TOKEN_END;) {
        const char *start = token.place.span.start - (token.kind == TOKEN_COMMENT);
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
    const char *step = analysis->habits.step;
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
