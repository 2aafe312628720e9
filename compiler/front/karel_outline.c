/* The first look at a Karel file: its lines, the names that it defines, and whether it is a dictionary.
 *
 * A dictionary, as Robot Karel writes it, has no PRIKAZ: a name at the outermost level starts a procedure. So a
 * program with a misspelt opener looks just like one, with a name first and a KONEC too many.
 *
 *     CELEM VZAD          OPAKJU 2
 *       VLEVO-VBOK          VLEVO-VBOK
 *       VLEVO-VBOK        KONEC
 *     KONEC
 *
 * Most of this file tells the two apart, so that the pupil hears of the slip and not of a missing main program. */
#include "compiler/front/karel_hints.h"

#include <stdlib.h>

/* Dictionaries with names that only Robot Karel allows: "PŘÍKAZ 1", "ÚKOL #2" and "VLEVO VBOK". */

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
        if (heading)
            depth = 1;
        else if (kind != LINE_DEFINE)
            depth += line_opens(kind) - line_closes(kind);
        bool belongs_at_margin = heading || depth == 0;
        if ((line_indentation(line) == 0) != belongs_at_margin)
            return false;
        if (heading && !may_be_name(arena, line))
            return false;
        if (lone_turn && depth == 0)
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
            if (prikaz && names_find(names, with_hash(line)))
                calls_prikaz = true;
            continue;
        }
        bool expects_prikaz = headings == 0 || with_prikaz > 0;
        if (!prikaz && expects_prikaz && karel_is_misspelt_opener(arena, TONGUE_CS, line))
            return true;
        headings++;
        with_prikaz += prikaz;
    }
    if (headings < 2 || with_prikaz == headings)
        return true;
    return with_prikaz > 0 && !calls_prikaz;
}

/* A quick look, at the lines as other rules have read them. */
static bool may_have_free_names(const Outline *earlier, Arena *arena)
{
    ARRAY_EACH (const Line, line, earlier->lines) {
        LineKind kind = line->meaning.kind;
        bool has_keyword = kind == LINE_ACTION || (kind == LINE_DEFINE && !earlier->dictionary);
        if ((line->has_comment || has_keyword) && is_heading(line))
            return is_laid_out_as_dictionary(earlier, arena);
    }
    return false;
}

/* Takes every line outside a block for a name, and every line that repeats one for a call. Returns false unless the
 * file shows that this is meant, for it may be an ordinary program with a mistake. */
static bool read_free_names(Outline *outline, const char *entry, Names *names, Arena *arena)
{
    if (!is_laid_out_as_dictionary(outline, arena))
        return false;
    bool any_free = false;
    ARRAY_EACH (const Line, line, outline->lines)
        if (is_heading(line)) {
            if (line->meaning.kind != LINE_NAME || with_hash(line).end != line->place.span.end)
                any_free = true;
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

enum { FIRST_ROOM = 64 };

bool line_heads_block(const Outline *outline, const Line *line)
{
    const Line *next = line + 1;
    while (next < outline_end(outline) && next->meaning.kind == LINE_NONE)
        next++;
    return next < outline_end(outline) && line_indentation(next) > line_indentation(line);
}

Span line_defined_name(const Outline *outline, const Line *line)
{
    return outline->dictionary ? line->place.span : karel_operand(line->place.span);
}

/* An end too many is passed over. */
static int depth_after(int depth, LineKind kind)
{
    if (line_closes(kind))
        return depth > 0 ? depth - 1 : 0;
    return depth + line_opens(kind);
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
static void read_lines(Outline *outline, const Source *source, Diagnostics *diagnostics)
{
    const char *city = project_city_start(source);
    bool after_gap = false;
    int number = 1;
    int nesting = 0;
    for (Span text = {0}; source_next_line(source, &text) && text.start != city; number++) {
        Line line = karel_line(diagnostics->arena, outline->reading.tongue, text, number);
        if (line.meaning.kind != LINE_NONE && !diagnostics->errors)
            source_check_text(line.place.span, diagnostics);
        if (outline->reading.rules != RULES_USUAL)
            outline->fits_rules |= karel_take_dashed_count(diagnostics->arena, &line);
        LineKind kind = line.meaning.kind;
        nesting = kind == LINE_DEFINE ? 0 : depth_after(nesting, kind);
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
    Tongue tongue;
    ARRAY(const Line *) headings, unknown;
    bool broken; /* a statement stands outside every procedure, or a procedure has no KONEC of its own */
} AsDictionary;

static AsDictionary try_as_dictionary(const Outline *outline, Diagnostics *diagnostics)
{
    AsDictionary trial = {.tongue = outline->reading.tongue};
    Names *names = names_new(&(Tree){.language = KAREL_LANGUAGE_KAREL}, diagnostics);
    int depth = 0;
    ARRAY_EACH (const Line, line, outline->lines) {
        LineKind kind = line->meaning.kind;
        bool heading = depth == 0 && kind == LINE_NAME;
        if (heading) {
            ARRAY_PUSH(diagnostics->arena, trial.headings, line);
            names_declare(names, line->place.span);
        }
        bool is_outside = depth == 0 && !heading && kind != LINE_NONE;
        bool needs_block = kind == LINE_ELSE || kind == LINE_UNTIL || kind == LINE_SLOW;
        if (is_outside || (depth == 1 && needs_block))
            trial.broken = true;
        depth = heading ? 1 : depth_after(depth, kind);
    }
    trial.broken |= depth > 0;
    ARRAY_EACH (const Line, line, outline->lines)
        if (line->meaning.kind == LINE_NAME && !names_find(names, line->place.span))
            ARRAY_PUSH(diagnostics->arena, trial.unknown, line);
    return trial;
}

typedef bool LineTest(Arena *arena, Tongue tongue, const Line *line);

static bool all_headings(const AsDictionary *trial, LineTest *test, Arena *arena)
{
    for (int i = 0; i < trial->headings.count && i < MOST_NESTING; i++)
        if (!test(arena, trial->tongue, trial->headings.items[i]))
            return false;
    return true;
}

static int count_misspelt_openers(const Line **lines, int count, Tongue tongue, Arena *arena)
{
    int found = 0;
    for (int i = 0; i < count && i < MOST_NESTING; i++)
        found += karel_is_misspelt_opener(arena, tongue, lines[i]);
    return found;
}

/* Whether a file has the shape of a dictionary only because of misspelt openers. Looking for them is slow, so a sound
 * dictionary is let go at its first name that is none. */
static bool is_misspelt_program(const Outline *outline, const AsDictionary *trial, Arena *arena)
{
    if (!trial->broken && trial->unknown.count == 0)
        return all_headings(trial, karel_is_surely_opener, arena);
    int headings = count_misspelt_openers(trial->headings.items, trial->headings.count, trial->tongue, arena);
    int inside = count_misspelt_openers(trial->unknown.items, trial->unknown.count, trial->tongue, arena);
    bool opens_wrongly =
        trial->headings.count > 0 && karel_is_misspelt_opener(arena, trial->tongue, trial->headings.items[0]);
    if (opens_wrongly && (trial->broken || headings == trial->headings.count))
        return true;
    return headings + inside >= outline->surplus_ends && (trial->broken || headings == 0);
}

/* A project is a dictionary whatever its names, and so is a file in which the entry is one of them. */
static void doubt_dictionary(Outline *outline, const Source *source, const char *entry, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    if (file_ends_in(source->name, ENDING_K99) || (entry && has_name(outline, entry, arena)))
        return;
    AsDictionary trial = try_as_dictionary(outline, diagnostics);
    outline->nearly_dictionary = is_misspelt_program(outline, &trial, arena);
    outline->dictionary = !outline->nearly_dictionary;
    if (outline->dictionary && trial.headings.count > 0 && all_headings(&trial, karel_is_misspelt_opener, arena))
        outline->doubtful_name = trial.headings.items[0];
}

static void weigh(Outline *outline)
{
    const Line *first = NULL;
    bool defines = false;
    ARRAY_EACH (const Line, line, outline->lines) {
        if (!first && line->meaning.kind != LINE_NONE)
            first = line;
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
        if (depth < 0) {
            after = line + 1;
            depth = 0;
        }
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
        bool is_in_tail = outside && line >= tail;
        if (is_in_tail && (kind != LINE_NAME || names_find(names, line->place.span))) {
            outline->stray_main = line;
            return;
        }
        if (outside && kind == LINE_NAME)
            define(outline, line, names);
        depth = depth_after(depth, line->meaning.kind);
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
        if (line->meaning.kind != LINE_NONE)
            previous = line->meaning.kind;
    }
}

Outline karel_outline(const Source *source, KarelReading reading, Names *names, Diagnostics *diagnostics)
{
    Outline outline = {.reading = reading, .fits_rules = reading.rules == RULES_USUAL};
    read_lines(&outline, source, diagnostics);
    if (reading.rules == RULES_FREE_NAMES) {
        outline.dictionary = true;
        outline.fits_rules = read_free_names(&outline, reading.entry, names, diagnostics->arena);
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
    return rules == RULES_FREE_NAMES && may_have_free_names(earlier, arena);
}
