/* The front end's diagnostics, as an editor wants them. */
#include "tools/edit/analysis.h"

/* On one line. */
static const char *quoted(Arena *arena, Span text)
{
    const char *joined = "";
    for (Span line; text.start < text.end; text.start = line.end + (line.end < text.end)) {
        line = span_before(text, '\n');
        if (!span_is_blank(line))
            joined = arena_printf(arena, "%s%s%s", joined, *joined ? " / " : "", span_quote(arena, span_trim(line)));
    }
    return joined;
}

/* The text is the fix's own, as this file would spell it. */
static Repair repair_of(Arena *arena, const Fix *fix, const char *text)
{
    Range range = range_of(fix->span);
    Repair repair = {fix->label, {range, text, range.start + (int)strlen(text)}};
    if (fix->label)
        return repair;
    if (!*text)
        repair.label = arena_printf(arena, _("Remove '%s'"), quoted(arena, fix->span));
    else if (span_length(fix->span) == 0)
        repair.label = arena_printf(arena, _("Add '%s'"), quoted(arena, span_of_text(text)));
    else
        repair.label = arena_printf(arena, _("Write '%s'"), quoted(arena, span_of_text(text)));
    return repair;
}

Problems edit_problems_of_c(Arena *arena, const Source *source, const Diagnostics *diagnostics)
{
    Problems problems = {0};
    ARRAY_EACH (Diagnostic *, each, diagnostics->list) {
        Problem problem = {.diagnostic = *each};
        Span span = (*each)->span;
        if (span.start && strcmp(span.source->text, source->text) == 0) { /* and not in a header, or an older text */
            problem.range = range_of(span);
            ARRAY_EACH (const Fix, fix, (*each)->fixes)
                ARRAY_PUSH(arena, problem.repairs, repair_of(arena, fix, fix->text));
        }
        ARRAY_PUSH(arena, problems, problem);
    }
    return problems;
}

Problems edit_problems(const Analysis *analysis)
{
    Problems problems = {0};
    WordList procedures = analysis->diagnostics.warnings ? edit_procedures(analysis) : (WordList){0};
    ARRAY_EACH (Diagnostic *, each, analysis->diagnostics.list) {
        Problem problem = {.diagnostic = *each};
        if ((*each)->span.start)
            problem.range = range_of((*each)->span);
        ARRAY_EACH (const Word, word, procedures)
            if ((*each)->severity == SEVERITY_WARNING && word->name.start == problem.range.start)
                problem.procedure = word->whole;
        ARRAY_EACH (const Fix, fix, (*each)->fixes) {
            const char *text = fix->label ? fix->text : analysis_styled(analysis, fix->text);
            ARRAY_PUSH(analysis->arena, problem.repairs, repair_of(analysis->arena, fix, text));
        }
        ARRAY_PUSH(analysis->arena, problems, problem);
    }
    return problems;
}

/* A line that is half written may be about to open or end a block. */
static bool is_unsettled(const Analysis *analysis, const BlockRow *row)
{
    if (!row)
        return false;
    if (row->line->meaning.kind == LINE_NAME && !names_find(analysis->reading.names, row_span(row)))
        return true;
    return edit_missing_end(analysis, range_of(row_span(row)).start);
}

static bool karel_is_unfinished(const Analysis *analysis, Span span, Span point)
{
    const Blocks *blocks = &analysis->blocks;
    if (span_whole_line(span).start == span_whole_line(point).start)
        return true;
    const BlockRow *row = row_at(blocks, span);
    if (!row || row->line->meaning.kind == LINE_NAME)
        return false;
    const BlockRow *below = row_below(blocks, span);
    bool is_empty_block = row->end && row->end == below;
    if (is_empty_block && point.start > span.start && point.start <= row_span(below).end)
        return true;
    bool endless = line_opens(row->role) && !row->end;
    bool unmatched = role_outdents(row->role) && (!row->opener || row->role == LINE_ELSE);
    if ((endless || unmatched) && is_unsettled(analysis, row_at(blocks, point)))
        return true;
    if (!endless || point.start <= span.start)
        return false;
    /* The writer is at the bottom of the block, and has yet to come to its end. */
    const BlockRow *next = row_below(blocks, point);
    if (!next)
        return true;
    bool starts_another = next->role == LINE_DEFINE && next->opener != row;
    return starts_another && row_open_after(row_above(blocks, row_span(next))) == row;
}

static bool robotin_is_unfinished(Span span, Span point)
{
    if (point.start < span.start)
        return false;
    if (*span.start == '(' || point.start <= span.end)
        return true;
    /* A condition waits for its instruction. */
    return span.end[-1] == '?' && span_is_blank((Span){span.source, span.end, point.start});
}

bool edit_is_unfinished(const Analysis *analysis, const Problem *problem, int cursor)
{
    Span span = problem->diagnostic->span;
    Span point = analysis_point(analysis, cursor);
    if (!span.start || cursor < 0)
        return false;
    /* A procedure that is being written has not been called yet. */
    if (problem->procedure.end > 0 && cursor >= problem->procedure.start && cursor <= problem->procedure.end)
        return true;
    return analysis->karel ? karel_is_unfinished(analysis, span, point) : robotin_is_unfinished(span, point);
}
