#include "compiler/front/karel_fixes.h"

const char *karel_new_line(Arena *arena, Span like)
{
    Span blanks = span_indentation(like);
    return arena_printf(arena, "\n%.*s", span_length(blanks), blanks.start);
}

void karel_fix_by_removing(Span statement, Diagnostics *diagnostics)
{
    Span line = span_whole_line(statement);
    bool alone = span_trim(line).end == statement.end;
    line.end += *line.end == '\n';
    report_fix(diagnostics, alone ? line : statement, "%s", "");
}

void karel_fix_by_ending(const Line *opener, const Line *last, Diagnostics *diagnostics)
{
    int indentation = line_indentation(opener);
    const Line *final = opener;
    for (const Line *line = opener + 1; line <= last; line++) {
        LineKind kind = line->meaning.kind;
        if (kind == LINE_NONE)
            continue;
        if (line_indentation(line) + (kind == LINE_ELSE && opener->meaning.kind == LINE_IF) <= indentation)
            break;
        final = line;
    }
    /* Where nothing is indented, nothing tells. */
    if (final == opener && indentation == 0)
        final = last;
    report_fix(diagnostics, span_at_end(span_whole_line(final->place.span)), "%s%s",
               karel_new_line(diagnostics->arena, opener->place.span),
               opener->meaning.kind == LINE_HURRY ? "POMALU" : "KONEC");
}
