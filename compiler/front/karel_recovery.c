#include "compiler/front/karel_recovery.h"

#include "runtime/base/bounds.h"
#include "runtime/text/messages.h"

/* Another language's comment becomes part of the name beside it, or in a dictionary takes the place of the one below.
 */
static void check_definition_for_comment(const Outline *outline, const Line *line, Names *names,
                                         Diagnostics *diagnostics)
{
    Span name = line_defined_name(outline, line);
    Span sign = karel_foreign_comment(name);
    if (!sign.start)
        return;
    Span lost = {name.source, name.start, sign.start};
    if (sign.start == name.start) {
        const Line *below = line + 1;
        while (below < outline_end(outline) && karel_foreign_comment(below->place.span).start)
            below++;
        if (!outline->dictionary || below == outline_end(outline) || below->meaning.kind != LINE_NAME ||
            line_indentation(below) > line_indentation(line) || names_find(names, below->place.span))
            return;
        lost = below->place.span;
    }
    karel_report_foreign_comment(sign, diagnostics);
    names_excuse(names, lost);
}

void karel_excuse_calls(const Outline *outline, Names *names, Diagnostics *diagnostics)
{
    int unknown = 0;
    ARRAY_EACH (const Line, line, outline->lines) {
        Span text = line->place.span;
        if (line->meaning.kind == LINE_DEFINE && !diagnostics_full(diagnostics)) {
            check_definition_for_comment(outline, line, names, diagnostics);
        } else if (line->meaning.kind == LINE_NAME && unknown < MOST_NESTING && !names_find(names, text)) {
            unknown++;
            Meant meant = karel_meant(diagnostics->arena, text, false);
            if (meant.kind == LINE_DEFINE)
                names_excuse(names, meant.name);
        }
    }
}

bool karel_report_call_with_prikaz(const Outline *outline, const Line *line, Names *names, Diagnostics *diagnostics)
{
    const Procedure *procedure = names_find(names, line_defined_name(outline, line));
    if (!procedure || karel_surroundings(outline, line, NULL, NULL).heads_block)
        return false;
    ARRAY_EACH (const Line, other, outline->lines)
        if (other != line && other->meaning.kind == LINE_DEFINE &&
            names_find(names, line_defined_name(outline, other)) == procedure) {
            const char *name = span_quote(diagnostics->arena, procedure->name);
            report_error(diagnostics, line->place.span, _("'%s' is defined twice"), name);
            report_help(diagnostics, _("to call it, write its name alone: '%s'"), name);
            report_fix(diagnostics, line->place.span, "%s", name);
            return true;
        }
    return false;
}

static LineKind body_end(const Outline *outline, const Line *opener)
{
    int depth = 0;
    for (const Line *line = opener + 1; line < outline_end(outline); line++) {
        LineKind kind = line->meaning.kind;
        if (depth == 0 && (kind == LINE_ELSE || line_closes(kind)))
            return kind;
        depth += (line_opens(kind) || line_opens(line->meaning.resembles)) - line_closes(kind);
    }
    return LINE_NONE;
}

Surroundings karel_surroundings(const Outline *outline, const Line *line, const Line *previous, const Line *opener)
{
    const Line *next = line + 1;
    while (next < outline_end(outline) && next->meaning.kind == LINE_NONE)
        next++;
    int indentation = line_indentation(line);
    return (Surroundings){
        .surplus_ends = outline->surplus_ends,
        .in_block = opener != NULL,
        .in_dictionary = outline->dictionary,
        .may_end = opener && (outline->surplus_ends < 0 ||
                              (indentation <= line_indentation(opener) && indentation < line_indentation(previous))),
        .heads_block = next < outline_end(outline) && line_indentation(next) > indentation,
        .body_end = body_end(outline, line),
    };
}
