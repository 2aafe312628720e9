#include "compiler/front/karel_free_names.h"

#include "compiler/front/karel_meant.h"

#include <string.h>

/* The line up to its ';', with any '#' in it. */
static Span with_hash(const Line *line)
{
    Span span = line->place.span;
    span.end += strcspn(span.end, ";\n");
    return span_trim(span);
}

static bool may_be_name(Arena *arena, const Line *line)
{
    if (line->meaning.kind == LINE_NAME || line->meaning.kind == LINE_DEFINE)
        return true;
    return strcmp(span_loose_key(arena, with_hash(line)), "vlevo vbok") == 0;
}

/* Robot Karel writes a procedure's name and its KONEC at the margin, and indents all between them. Without that, a
 * KONEC too many would turn the statement below it into a name. */
static bool is_laid_out_as_dictionary(const Outline *outline, Arena *arena)
{
    int depth = 0;
    bool lone_turn = false;
    ARRAY_EACH (const Line, line, outline->lines) {
        LineKind kind = line->meaning.kind;
        if (kind == LINE_NONE)
            continue;
        bool heading = depth == 0;
        depth += heading ? 1 : (kind != LINE_DEFINE && line_opens(kind)) - line_closes(kind);
        if ((line_indentation(line) == 0) != (heading || depth == 0) || (heading && !may_be_name(arena, line)) ||
            (lone_turn && depth == 0))
            return false;
        lone_turn = heading && kind == LINE_ACTION;
    }
    return depth == 0;
}

/* Whether the line, read in the usual way, would define or call another of the names: "A #2" or "PRIKAZ A" beside "A".
 */
static bool is_ambiguous(const Line *heading, Names *names)
{
    Span usual = heading->place.span;
    if (heading->meaning.kind == LINE_DEFINE && names_find(names, karel_operand(usual)))
        return true;
    return with_hash(heading).end != usual.end && names_find(names, usual);
}

static bool is_heading(const Line *line)
{
    return line->meaning.kind != LINE_NONE && !line_closes(line->meaning.kind) && line_indentation(line) == 0;
}

/* Whether the file is rather a program whose procedures start with PRIKAZ, or one whose opener is misspelt. */
static bool is_mistyped_program(const Outline *outline, Names *names, Arena *arena)
{
    int headings = 0;
    int with_prikaz = 0;
    bool calls_prikaz = false;
    ARRAY_EACH (const Line, line, outline->lines) {
        bool prikaz = line->meaning.kind == LINE_DEFINE;
        if (!is_heading(line)) {
            calls_prikaz |= prikaz && names_find(names, with_hash(line));
            continue;
        }
        if (!prikaz && (headings == 0 || with_prikaz > 0) && karel_is_misspelt_opener(arena, line))
            return true;
        headings++;
        with_prikaz += prikaz;
    }
    return headings < 2 || with_prikaz == headings || (with_prikaz > 0 && !calls_prikaz);
}

bool karel_may_have_free_names(const Outline *earlier, Arena *arena)
{
    ARRAY_EACH (const Line, line, earlier->lines) {
        LineKind kind = line->meaning.kind;
        if ((line->has_comment || kind == LINE_ACTION || (kind == LINE_DEFINE && !earlier->dictionary)) &&
            is_heading(line))
            return is_laid_out_as_dictionary(earlier, arena);
    }
    return false;
}

bool karel_read_free_names(Outline *outline, const char *entry, Names *names, Arena *arena)
{
    if (!is_laid_out_as_dictionary(outline, arena))
        return false;
    bool any_free = false;
    ARRAY_EACH (const Line, line, outline->lines)
        if (is_heading(line)) {
            any_free |= line->meaning.kind != LINE_NAME || with_hash(line).end != line->place.span.end;
            names_declare(names, with_hash(line));
        }
    bool has_entry = entry && names_find(names, span_of_text(entry));
    if (!any_free || (!has_entry && is_mistyped_program(outline, names, arena)))
        return false;
    ARRAY_EACH (Line, line, outline->lines) {
        LineKind kind = line->meaning.kind;
        bool heading = is_heading(line);
        if (heading && is_ambiguous(line, names))
            return false;
        if (kind != LINE_NAME && kind != LINE_ACTION && kind != LINE_DEFINE)
            continue;
        if (names_find(names, with_hash(line)))
            line->place.span = with_hash(line);
        if (kind == LINE_DEFINE || names_find(names, line->place.span))
            line->meaning.kind = heading ? LINE_DEFINE : LINE_NAME;
    }
    return true;
}
