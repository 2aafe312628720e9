#include "compiler/front/karel_outline.h"

#include "compiler/front/karel_hints.h"
#include "runtime/base/bounds.h"
#include "runtime/text/decode.h"
#include "runtime/text/messages.h"
#include "runtime/world/world_file.h"

enum { TAB_WIDTH = 4 };

int line_indentation(const Line *line)
{
    int width = 0;
    for (const char *at = line->place.span.start; at > line->place.span.source->text && at[-1] != '\n'; at--)
        width += at[-1] == '\t' ? TAB_WIDTH : (at[-1] & 0xC0) != 0x80;
    return width;
}

Span line_defined_name(const Outline *outline, const Line *line)
{
    return outline->dictionary ? line->place.span : karel_operand(line->place.span);
}

static void read_lines(Outline *outline, const Source *source, Diagnostics *diagnostics)
{
    const char *city = project_city_start(source);
    bool after_gap = false;
    int number = 1;
    int nesting = 0;
    for (Span text = {0}; source_next_line(source, &text) && text.start != city; number++) {
        Line line = karel_line(diagnostics->arena, text, number);
        if (!source_check_text(line.place.span, diagnostics))
            return;
        LineKind kind = line.meaning.kind;
        nesting = kind == LINE_DEFINE ? 0 : nesting + line_opens(kind) - (nesting > 0 && line_closes(kind));
        if (nesting > MOST_NESTING) {
            report_error(diagnostics, line.place.span, _("blocks may be nested at most %d deep"), MOST_NESTING);
            return;
        }
        line.after_gap = after_gap;
        after_gap = line.meaning.kind == LINE_NONE && !line.comment.start;
        if (!after_gap)
            ARRAY_PUSH(diagnostics->arena, outline->lines, line);
    }
}

static int misspelt_openers(const Outline *outline, Arena *arena)
{
    int count = 0;
    int looked_at = 0;
    ARRAY_EACH (const Line, line, outline->lines)
        if (line->meaning.kind == LINE_NAME && looked_at++ < MOST_NESTING)
            count += line_opens(karel_guess_structure(arena, line));
    return count;
}

static void weigh(Outline *outline, bool run_by_entry, Arena *arena)
{
    const Line *first = NULL;
    bool defines = false;
    int surplus_ends = 0;
    ARRAY_EACH (const Line, line, outline->lines) {
        first = first || line->meaning.kind == LINE_NONE ? first : line;
        defines |= line->meaning.kind == LINE_DEFINE;
        surplus_ends += line_closes(line->meaning.kind) - line_opens(line->meaning.kind);
    }
    outline->lacks_end = surplus_ends < 0;
    outline->dictionary = !defines && first && first->meaning.kind == LINE_NAME && surplus_ends > 0;
    outline->nearly_dictionary = outline->dictionary && !run_by_entry &&

                                 misspelt_openers(outline, arena) >= surplus_ends;
    outline->dictionary &= !outline->nearly_dictionary;
}

static void define(Line *line, Names *names)
{
    line->meaning.kind = LINE_DEFINE;
    names_declare(names, line->place.span);
}

static void find_dictionary_names(Outline *outline, Names *names)
{
    int depth = 0;
    ARRAY_EACH (Line, line, outline->lines) {
        if (line->meaning.kind == LINE_NAME && depth == 0)
            define(line, names);
        depth += line_opens(line->meaning.kind) - (depth > 0 && line_closes(line->meaning.kind));
    }
    /* An unknown name at the margin, after an end and above an indented line, starts a procedure too: the one before
     * it has lost a KONEC. */
    LineKind previous = LINE_NONE;
    for (Line *line = outline->lines.items; line + 1 < outline->lines.items + outline->lines.count; line++) {
        if (line->meaning.kind == LINE_NAME && line_closes(previous) && line_indentation(line) == 0 &&
            line_indentation(line + 1) > 0 && !names_find(names, line->place.span)) {
            define(line, names);
            outline->lacks_end = true;
        }
        previous = line->meaning.kind == LINE_NONE ? previous : line->meaning.kind;
    }
}

Outline karel_outline(const Source *source, bool run_by_entry, Names *names, Diagnostics *diagnostics)
{
    Outline outline = {0};
    read_lines(&outline, source, diagnostics);
    weigh(&outline, run_by_entry, diagnostics->arena);
    if (outline.dictionary)
        find_dictionary_names(&outline, names);
    else
        ARRAY_EACH (const Line, line, outline.lines)
            if (line->meaning.kind == LINE_DEFINE)
                names_declare(names, line_defined_name(&outline, line));
    return outline;
}
