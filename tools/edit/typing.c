/* What an editor does by itself as keys are pressed. */
#include "compiler/front/robotin_scan.h"
#include "tools/edit/indent.h"

#include <string.h>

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
    Habits habits = analysis->habits;
    if (row->role != LINE_DEFINE || !blocks->dictionary)
        habits.letter_case = letter_case_of(row_span(row));
    const char *end = row->role == LINE_HURRY ? "POMALU" : "KONEC";
    return habits_spell(analysis->arena, habits, span_of_text(end));
}

/* The end on the next line, if the one on this row has made it one too many. */
static const BlockRow *superseded_end(const Blocks *blocks, const BlockRow *row)
{
    const BlockRow *next = row_below(blocks, row_span(row));
    if (!line_closes(row->role) || !row->opener || !next || next->line->place.line != row->line->place.line + 1 ||
        !line_closes(next->role) || next->role == LINE_UNTIL || next->line->has_comment ||
        line_indentation(next->line) != line_indentation(row->opener->line))
        return NULL;
    for (const BlockRow *later = next; later < blocks->rows_end && later->role != LINE_DEFINE; later++)
        if (line_closes(later->role) && !later->opener)
            return next;
    return NULL;
}

/* KONECNE was an end until its sixth letter. */
static bool starts_like_end(Arena *arena, Span statement)
{
    const char *key = span_loose_key(arena, statement);
    const Keyword *const tables[] = {karel_whole_lines, karel_first_words};
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const Keyword *keyword = tables[i]; keyword->word; keyword++)
            if (role_outdents(keyword->kind) && strncasecmp(key, keyword->word, strlen(keyword->word)) == 0)
                return true;
    return false;
}

/* Whether what stands before the point on its line decides where the line belongs. */
static bool places_itself(const Analysis *analysis, Span point)
{
    if (analysis->karel) {
        const BlockRow *row = row_at(&analysis->blocks, point);
        return row && row->opener && point.start >= row_span(row).end &&
               starts_like_end(analysis->arena, row_span(row));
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
