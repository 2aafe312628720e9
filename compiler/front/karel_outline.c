#include "compiler/front/karel_outline.h"

#include "compiler/front/karel_free_names.h"
#include "compiler/front/karel_meant.h"
#include "runtime/base/bounds.h"
#include "runtime/os/files.h"
#include "runtime/text/decode.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "runtime/world/world_file.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ROOM = 64 };

Span line_defined_name(const Outline *outline, const Line *line)
{
    return outline->dictionary ? line->place.span : karel_operand(line->place.span);
}

static void add_line(Outline *outline, Line line)
{
    if (outline->lines.count == outline->lines.room) {
        outline->lines.room = outline->lines.room ? 2 * outline->lines.room : FIRST_ROOM;
        Line *moved = realloc(outline->lines.items, sizeof line * (size_t)outline->lines.room);
        if (!moved)
            out_of_memory();
        outline->lines.items = moved;
    }
    outline->lines.items[outline->lines.count++] = line;
}

/* It reads on after its one error, since an editor wants every line. */
static void read_lines(Outline *outline, const Source *source, KarelRules rules, Diagnostics *diagnostics)
{
    const char *city = project_city_start(source);
    bool after_gap = false;
    int number = 1;
    int nesting = 0;
    for (Span text = {0}; source_next_line(source, &text) && text.start != city; number++) {
        Line line = karel_line(diagnostics->arena, text, number);
        if (line.meaning.kind != LINE_NONE && !diagnostics->errors)
            source_check_text(line.place.span, diagnostics);
        if (rules != RULES_USUAL)
            outline->fits_rules |= karel_take_dashed_count(diagnostics->arena, &line);
        LineKind kind = line.meaning.kind;
        nesting = kind == LINE_DEFINE ? 0 : nesting + line_opens(kind) - (nesting > 0 && line_closes(kind));
        if (nesting > MOST_NESTING && !diagnostics->errors)
            report_error(diagnostics, line.place.span, _("blocks may be nested at most %d deep"), MOST_NESTING);
        line.after_gap = after_gap;
        after_gap = line.meaning.kind == LINE_NONE && !line.has_comment;
        if (!after_gap)
            add_line(outline, line);
    }
}

static bool has_name(const Outline *outline, const char *name, Arena *arena)
{
    const char *key = text_loose_key(arena, name);
    ARRAY_EACH (const Line, line, outline->lines)
        if (line->meaning.kind == LINE_NAME && strcmp(span_loose_key(arena, line->place.span), key) == 0)
            return true;
    return false;
}

/* How a file that has the shape of a dictionary holds together as one. */
typedef struct {
    ARRAY(const Line *) headings, unknown;
    const Line *first; /* of the headings */
    bool broken;       /* a statement stands outside every procedure, or a procedure has no KONEC of its own */
} Shape;

static Shape shape_of(const Outline *outline, Diagnostics *diagnostics)
{
    Shape shape = {0};
    Names *names = names_new(&(Tree){.language = KAREL_LANGUAGE_KAREL}, diagnostics);
    int depth = 0;
    ARRAY_EACH (const Line, line, outline->lines) {
        LineKind kind = line->meaning.kind;
        bool heading = depth == 0 && kind == LINE_NAME;
        if (heading) {
            ARRAY_PUSH(diagnostics->arena, shape.headings, line);
            names_declare(names, line->place.span);
            shape.first = shape.first ? shape.first : line;
        }
        shape.broken |= depth == 0 && !heading && kind != LINE_NONE;
        shape.broken |= depth == 1 && (kind == LINE_ELSE || kind == LINE_UNTIL || kind == LINE_SLOW);
        depth += heading + line_opens(kind) - (depth > 0 && line_closes(kind));
    }
    shape.broken |= depth > 0;
    ARRAY_EACH (const Line, line, outline->lines)
        if (line->meaning.kind == LINE_NAME && !names_find(names, line->place.span))
            ARRAY_PUSH(diagnostics->arena, shape.unknown, line);
    return shape;
}

typedef bool LineTest(Arena *arena, const Line *line);

static bool all_headings(const Shape *shape, LineTest *test, Arena *arena)
{
    for (int i = 0; i < shape->headings.count && i < MOST_NESTING; i++)
        if (!test(arena, shape->headings.items[i]))
            return false;
    return true;
}

static int count_misspelt_openers(const Line **lines, int count, Arena *arena)
{
    int found = 0;
    for (int i = 0; i < count && i < MOST_NESTING; i++)
        found += karel_is_misspelt_opener(arena, lines[i]);
    return found;
}

/* Whether a file has the shape of a dictionary only because of misspelt openers. Looking for them is slow, so a sound
 * dictionary is let go at its first name that is none. */
static bool is_misspelt_program(const Outline *outline, const Shape *shape, Arena *arena)
{
    if (!shape->broken && shape->unknown.count == 0)
        return all_headings(shape, karel_is_surely_opener, arena);
    int headings = count_misspelt_openers(shape->headings.items, shape->headings.count, arena);
    int inside = count_misspelt_openers(shape->unknown.items, shape->unknown.count, arena);
    bool opens_wrongly = karel_is_misspelt_opener(arena, shape->first);
    if (opens_wrongly && (shape->broken || headings == shape->headings.count))
        return true;
    return headings + inside >= outline->surplus_ends && (shape->broken || headings == 0);
}

/* A project is a dictionary whatever its names, and so is a file in which the entry is one of them. */
static void doubt_dictionary(Outline *outline, const Source *source, const char *entry, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    if (file_ends_in(source->name, ENDING_K99) || (entry && has_name(outline, entry, arena)))
        return;
    Shape shape = shape_of(outline, diagnostics);
    outline->nearly_dictionary = is_misspelt_program(outline, &shape, arena);
    outline->dictionary = !outline->nearly_dictionary;
    if (outline->dictionary && all_headings(&shape, karel_is_misspelt_opener, arena))
        outline->doubtful_name = shape.first;
}

static void weigh(Outline *outline)
{
    const Line *first = NULL;
    bool defines = false;
    ARRAY_EACH (const Line, line, outline->lines) {
        first = first || line->meaning.kind == LINE_NONE ? first : line;
        defines |= line->meaning.kind == LINE_DEFINE;
        outline->surplus_ends += line_closes(line->meaning.kind) - line_opens(line->meaning.kind);
    }
    outline->lacks_end = outline->surplus_ends < 0;
    outline->dictionary = !defines && first && first->meaning.kind == LINE_NAME && outline->surplus_ends > 0;
}

static void define(Outline *outline, Line *line, Names *names)
{
    line->meaning.kind = LINE_DEFINE;
    outline->surplus_ends--;
    names_declare(names, line->place.span);
}

/* The line after the last end that has no opener: the end of a dictionary's last procedure. */
static const Line *after_last_procedure(const Outline *outline)
{
    const Line *after = NULL;
    int depth = 0;
    ARRAY_EACH (const Line, line, outline->lines) {
        depth += line_opens(line->meaning.kind) - line_closes(line->meaning.kind);
        after = depth < 0 ? line + 1 : after;
        depth += depth < 0;
    }
    return after;
}

static void find_dictionary_names(Outline *outline, Names *names)
{
    const Line *tail = after_last_procedure(outline);
    int depth = 0;
    ARRAY_EACH (Line, line, outline->lines) {
        LineKind kind = line->meaning.kind;
        bool outside = depth == 0 && kind != LINE_NONE;
        if (outside && line >= tail && (kind != LINE_NAME || names_find(names, line->place.span))) {
            outline->stray_main = line;
            return;
        }
        if (outside && kind == LINE_NAME)
            define(outline, line, names);
        depth += line_opens(line->meaning.kind) - (depth > 0 && line_closes(kind));
    }
    /* An unknown name at the margin, after an end and above an indented line, starts a procedure too: the one before
     * it has lost a KONEC. */
    LineKind previous = LINE_NONE;
    for (Line *line = outline->lines.items; line + 1 < outline_end(outline); line++) {
        if (line->meaning.kind == LINE_NAME && line_closes(previous) && line_indentation(line) == 0 &&
            line_indentation(line + 1) > 0 && !names_find(names, line->place.span)) {
            define(outline, line, names);
            outline->lacks_end = true;
        }
        previous = line->meaning.kind == LINE_NONE ? previous : line->meaning.kind;
    }
}

Outline karel_outline(const Source *source, KarelReading reading, Names *names, Diagnostics *diagnostics)
{
    Outline outline = {.fits_rules = reading.rules == RULES_USUAL};
    read_lines(&outline, source, reading.rules, diagnostics);
    if (reading.rules == RULES_FREE_NAMES) {
        outline.dictionary = true;
        outline.fits_rules = karel_read_free_names(&outline, reading.entry, names, diagnostics->arena);
        return outline;
    }
    weigh(&outline);
    if (outline.dictionary)
        doubt_dictionary(&outline, source, reading.entry, diagnostics);
    if (outline.dictionary)
        find_dictionary_names(&outline, names);
    else
        ARRAY_EACH (const Line, line, outline.lines)
            if (line->meaning.kind == LINE_DEFINE)
                names_declare(names, line_defined_name(&outline, line));
    return outline;
}

bool karel_rules_may_fit(const Outline *earlier, KarelRules rules, Arena *arena)
{
    ARRAY_EACH (const Line, line, earlier->lines) {
        Line copy = *line;
        if (karel_take_dashed_count(arena, &copy))
            return true;
    }
    return rules == RULES_FREE_NAMES && karel_may_have_free_names(earlier, arena);
}
