/* Puts a Karel program into another tongue. Only its keywords change, and the result is read again: it is given out
 * only if every line still means what it did. */
#include "tools/edit/analysis.h"

static bool defines_dictionary_name(const Outline *outline, const Line *line)
{
    return outline->dictionary && line->meaning.kind == LINE_DEFINE;
}

static void report_clashes(const Analysis *analysis, Tongue tongue, Diagnostics *reasons)
{
    const Outline *outline = &analysis->reading.outline;
    ARRAY_EACH (const Line, line, outline->lines) {
        if (line->meaning.kind != LINE_DEFINE)
            continue;
        Span name = line_defined_name(outline, line);
        if (line_meaning(tongue, span_loose_key(analysis->arena, name)).kind == LINE_NAME)
            continue;
        report_error(reasons, name, _("'%s' is one of the new words, so it cannot name a procedure"),
                     span_quote(analysis->arena, name));
        report_help(reasons, _("give the procedure another name first"));
    }
}

static Changes translate_keywords(const Analysis *analysis, Tongue tongue)
{
    const Outline *outline = &analysis->reading.outline;
    Changes changes = {0};
    ARRAY_EACH (const Line, line, outline->lines) {
        if (line->meaning.kind <= LINE_NAME || defines_dictionary_name(outline, line))
            continue;
        Span keywords = line_keywords(line);
        WritingStyle style = {analysis->style.accents, .letter_case = letter_case_of(keywords)};
        Span words = span_of_text(line_keywords_in(analysis->arena, line, tongue));
        ARRAY_PUSH(analysis->arena, changes,
                   change_of(analysis, keywords, style_spell(analysis->arena, style, words), ""));
    }
    return changes;
}

/* A name or a comment must be the same text. */
static bool lines_agree(const Line *one, const Line *other)
{
    Meaning a = one->meaning;
    Meaning b = other->meaning;
    bool is_same_text = span_length(one->place.span) == span_length(other->place.span);
    return a.kind == b.kind && a.value == b.value && a.negated == b.negated && (a.kind > LINE_NAME || is_same_text);
}

static void check_result(const Analysis *analysis, const char *text, Diagnostics *reasons)
{
    Arena *scratch = arena_new();
    const Analysis *result =
        edit_analyse(scratch, source_of_text(scratch, analysis->source->name, text), analysis->options);
    const Outline *before = &analysis->reading.outline;
    const Outline *after = &result->reading.outline;
    int line = 0;
    while (line < MIN(before->lines.count, after->lines.count) &&
           lines_agree(&before->lines.items[line], &after->lines.items[line]))
        line++;
    bool differs = line < before->lines.count;
    if (differs || result->diagnostics.errors || before->dictionary != after->dictionary) {
        report_error(reasons, differs ? before->lines.items[line].place.span : (Span){.source = analysis->source},
                     _("in the new words, this program would be read differently"));
        report_help(reasons, _("give its procedures names that look less like Karel's own words"));
    }
    arena_free(scratch);
}

Translation edit_translate(const Analysis *analysis, Tongue tongue)
{
    Arena *arena = analysis->arena;
    const Source *source = analysis->source;
    Translation result = {.reasons = {.arena = arena}};
    Span file = {.source = source};
    bool is_project = analysis->blocks.city || file_ends_in(source->name, ENDING_K99);
    if (!analysis->karel)
        report_error(&result.reasons, file, _("only Karel has words in other languages"));
    else if (analysis->diagnostics.errors)
        report_error(&result.reasons, file, _("mend the program's errors before you change its words"));
    else if (is_project && tongue != TONGUE_CS)
        report_error(&result.reasons, file, _("a .K99 project stays in Czech, so that Robot Karel can open it"));
    else if (tongue == edit_tongue(analysis))
        return result;
    else
        report_clashes(analysis, tongue, &result.reasons);

    Changes keywords = result.reasons.errors ? (Changes){0} : translate_keywords(analysis, tongue);
    const char *text = edit_apply(arena, source, keywords.items, keywords.count);
    if (keywords.count > 0)
        check_result(analysis, text, &result.reasons);
    if (result.reasons.errors) {
        const Diagnostic *first = diagnostics_first_error(&result.reasons);
        result.refusal = sentence_at_line(arena, span_line(first->span), diagnostic_summary(arena, first));
    } else if (keywords.count > 0) {
        result.keywords = keywords;
        result.change = change_of(analysis, (Span){source, source->text, source->end}, text, "");
    }
    return result;
}
