#include "compiler/front/karel_outline.h"

#include "compiler/front/karel_hints.h"
#include "runtime/base/bounds.h"
#include "runtime/text/decode.h"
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
    for (Span text = {0}; source_next_line(source, &text) && text.start != city; number++) {
        Line line = karel_line(diagnostics->arena, text, number);
        if (!source_check_text(line.place.span, diagnostics))
            return;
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
                                 line_opens(karel_guess_structure(arena, first)) &&
                                 misspelt_openers(outline, arena) >= surplus_ends;
    outline->dictionary &= !outline->nearly_dictionary;
}

/* Marks the names that stand outside every block. With by_margin, a name that is not indented, follows an end and has
 * an indented line under it also starts a procedure: the one before has lost its KONEC. Returns the depth at the end.
 */
static int mark_definitions(Outline *outline, bool by_margin, bool mark)
{
    int depth = 0;
    LineKind previous = LINE_NONE;
    const Line *last = &outline->lines.items[outline->lines.count - 1];
    ARRAY_EACH (Line, line, outline->lines) {
        LineKind kind = line->meaning.kind;
        bool at_margin = by_margin && line_closes(previous) && line < last && line_indentation(line) == 0 &&
                         line_indentation(line + 1) > 0;
        if (kind == LINE_NAME && (depth == 0 || at_margin)) {
            depth = 1;
            line->meaning.kind = mark ? LINE_DEFINE : kind;
        }
        depth += line_opens(kind) - (depth > 0 && line_closes(kind));
        previous = kind == LINE_NONE ? previous : kind;
    }
    return depth;
}

Outline karel_outline(const Source *source, bool run_by_entry, Names *names, Diagnostics *diagnostics)
{
    Outline outline = {0};
    read_lines(&outline, source, diagnostics);
    weigh(&outline, run_by_entry, diagnostics->arena);
    if (outline.dictionary) {
        outline.lacks_end = mark_definitions(&outline, false, false) > 0;
        mark_definitions(&outline, outline.lacks_end, true);
    }
    ARRAY_EACH (const Line, line, outline.lines)
        if (line->meaning.kind == LINE_DEFINE)
            names_declare(names, line_defined_name(&outline, line));
    return outline;
}
