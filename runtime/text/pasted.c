/* A mark by itself proves nothing: "3 KROK" is a count gone wrong, "1:" is a label of Robotín, and a comment may hold
 * anything. So marks count only where they are in a row, and where the reader has stumbled on one of them.
 *
 *     Here is your program:
 *     ```karel
 *     1. OPAKUJ 4           OPAKUJ 4
 *     2.   KROK        ->     KROK
 *     3. KONEC              KONEC
 *     ```
 */
#include "runtime/text/text.h"

#include <limits.h>
#include <stdlib.h>

enum { MOST_DIGITS = 7, WORD_BULLET = 0xF0B7, WORD_SQUARE_BULLET = 0xF0A7 /* in Word's font of symbols */ };

typedef enum { MARK_NONE, MARK_NUMBER, MARK_BULLET } MarkKind;

/* What opens one line. */
typedef struct {
    MarkKind kind;
    int number;
    bool punctuated; /* "1." or "1)" */
    Span span;       /* without the blanks round it */
    Span text;       /* the rest of the line, trimmed */
    int gap;         /* how many blanks lie between the two */
} Mark;

/* All the marks of one kind. */
typedef struct {
    MarkKind kind;
    Mark first, last;
    int count;
    int least_gap;
    bool out_of_order;
} Margin;

static bool is_bullet(int character)
{
    static const int bullets[] = {
        '-', '*', '>', u'•', u'◦', u'▪', u'■', u'●', u'‣', u'·', u'➢', WORD_BULLET, WORD_SQUARE_BULLET};
    for (int i = 0; i < COUNT_OF(bullets); i++)
        if (character == bullets[i])
            return true;
    return unicode_plain_form(character) == '-';
}

static Mark mark_of(Span line)
{
    Span content = span_trim(line);
    if (span_length(content) == 0)
        return (Mark){0};
    Mark mark = {.span = span_at_start(content)};
    size_t digits = strspn(content.start, "0123456789");
    if (digits > 0 && digits <= MOST_DIGITS) {
        mark.kind = MARK_NUMBER;
        mark.number = (int)strtol(content.start, NULL, 10);
        mark.punctuated = strspn(content.start + digits, ".):|") > 0;
        mark.span.end += digits + mark.punctuated;
    } else if (is_bullet(unicode_next(&mark.span.end, content.end))) {
        mark.kind = MARK_BULLET;
    }
    mark.text = span_trim((Span){line.source, mark.span.end, line.end});
    for (const char *at = mark.span.end; at < mark.text.start; mark.gap++)
        unicode_next(&at, mark.text.start);
    if (mark.gap > 0 || span_length(mark.text) == 0)
        return mark;
    /* A web page may leave no blank after the number. But "2X." is a row of a world, and "1,5" is C. */
    bool is_glued_number = mark.kind == MARK_NUMBER && !strchr(".0123456789Xxov*<>^?,", *mark.text.start);
    return is_glued_number ? mark : (Mark){0};
}

static bool has_error_in(const Diagnostics *diagnostics, Span line)
{
    ARRAY_EACH (Diagnostic *, each, diagnostics->list) {
        const char *place = (*each)->span.start;
        if ((*each)->severity == SEVERITY_ERROR && place && place >= line.start && place <= line.end)
            return true;
    }
    return false;
}

/* Some count the lines that have no number, and some do not; and a second list starts again. */
static bool follows(int number, int earlier, int lines_since)
{
    return number == 1 || (number > earlier && number <= earlier + lines_since);
}

/* The kind of the first mark that has an error in it, and text after it. */
static MarkKind kind_at_fault(const Source *source, const Diagnostics *diagnostics)
{
    ARRAY_EACH (Diagnostic *, each, diagnostics->list) {
        Span place = (*each)->span;
        if ((*each)->severity != SEVERITY_ERROR || place.source != source || !place.start)
            continue;
        Mark mark = mark_of(span_whole_line(place));
        if (mark.kind && span_length(mark.text) > 0 && place.start < mark.text.start)
            return mark.kind;
    }
    return MARK_NONE;
}

static Margin find_margin(const Source *source, MarkKind kind)
{
    Margin margin = {kind, .least_gap = INT_MAX};
    int lines_since = 0;
    for (Span line = {0}; kind && !margin.out_of_order && source_next_line(source, &line);) {
        Mark mark = mark_of(line);
        lines_since++;
        if (mark.kind != kind)
            continue;
        if (margin.count++ == 0)
            margin.first = mark;
        else if (kind == MARK_NUMBER)
            margin.out_of_order = !follows(mark.number, margin.last.number, lines_since);
        margin.last = mark;
        lines_since = 0;
        if (span_length(mark.text) > 0)
            margin.least_gap = MIN(margin.least_gap, mark.gap);
    }
    return margin;
}

/* "1 KROK" above "1 POLOZ", or "2 KROK" above "3 POLOZ", are more likely counts. */
static bool is_convincing(const Margin *margin)
{
    if (margin->count == 0 || margin->out_of_order)
        return false;
    if (margin->kind == MARK_BULLET) /* One alone may be a minus, a light or the robot. */
        return margin->count > 1 || !strchr("-*>", *margin->first.span.start);
    if (margin->first.punctuated)
        return true;
    int rise = margin->last.number - margin->first.number;
    return rise >= (margin->first.number == 1 ? 1 : 2);
}

/* The line less its mark, and less the blanks that every mark has after it. What is left of them is indentation. */
static Span without_mark(Span line, const Margin *margin)
{
    Mark mark = mark_of(line);
    if (margin->kind == MARK_NONE || mark.kind != margin->kind)
        return line;
    line.start = span_length(mark.text) > 0 ? mark.span.end : line.end;
    for (int i = 0; i < margin->least_gap && line.start < line.end; i++)
        unicode_next(&line.start, line.end);
    return line;
}

/* The first ``` in the stretch, with the name of a language after it; or a span with no start. */
static Span find_fence(Span stretch)
{
    static const char *const names[] = {"karel", "robotin", "robotín",   "c",   "cpp",
                                        "text",  "txt",     "plaintext", "ini", NULL};
    for (const char *at = stretch.start; (at = memchr(at, '`', (size_t)(stretch.end - at)));) {
        Span fence = {stretch.source, at, at + strspn(at, "`")};
        at = fence.end;
        if (span_length(fence) < 3)
            continue;
        for (const char *const *name = names; *name; name++) {
            if (strncasecmp(at, *name, strlen(*name)) != 0)
                continue;
            const char *after = at + strlen(*name);
            after += strspn(after, " \t");
            if (after >= stretch.end || *after == '\n')
                fence.end = after;
        }
        return fence;
    }
    return (Span){0};
}

/* The text less its marks and fences; or only what its fences enclose. */
static const char *cleaned(Arena *arena, const Source *source, const Margin *margin, bool only_fenced)
{
    Stream out = {0};
    bool inside = false;
    for (Span line = {0}; source_next_line(source, &line);) {
        Span rest = without_mark(line, margin);
        size_t line_start = out.size;
        bool has_fence = false;
        for (Span fence; (fence = find_fence(rest)).start; rest.start = fence.end) {
            Span before = {rest.source, rest.start, fence.start};
            if ((inside || !only_fenced) && !span_is_blank(before))
                stream_write(&out, before.start, (size_t)span_length(before));
            inside = !inside;
            has_fence = true;
        }
        bool is_bare_fence = has_fence && span_is_blank(rest);
        bool is_wanted = (inside || !only_fenced) && !is_bare_fence;
        if (is_wanted)
            stream_write(&out, rest.start, (size_t)span_length(rest));
        if ((is_wanted || out.size > line_start) && line.end < source->end)
            stream_byte(&out, '\n');
    }
    return stream_close(&out, arena);
}

static void report_removal(Diagnostics *diagnostics, const Source *source, const Margin *margin, bool only_fenced,
                           const char *label)
{
    Span whole = {source, source->text, source->end};
    Fix fix = {whole, cleaned(diagnostics->arena, source, margin, only_fenced), label};
    ARRAY_PUSH(diagnostics->arena, diagnostics->latest->fixes, fix);
}

typedef struct {
    Span first;     /* with no start if there is none */
    bool has_error; /* on the line of one */
    bool has_prose; /* there is an error outside them, and not on their lines */
} Fences;

static Fences find_fences(const Source *source, const Diagnostics *diagnostics)
{
    Span rest = {source, source->text, source->end};
    Fences fences = {.first = find_fence(rest)};
    bool inside = false;
    for (Span line = {0}; fences.first.start && source_next_line(source, &line);) {
        bool has_error = has_error_in(diagnostics, line);
        Span fence = find_fence(line);
        if (has_error && fence.start)
            fences.has_error = true;
        else if (has_error && !inside)
            fences.has_prose = true;
        for (; fence.start; fence = find_fence((Span){source, fence.end, line.end}))
            inside = !inside;
    }
    /* Where one of a pair is missing, nothing tells which side is the program. */
    fences.has_prose &= !inside;
    return fences;
}

bool pasted_explain(const Source *source, Diagnostics *diagnostics)
{
    Margin margin = find_margin(source, kind_at_fault(source, diagnostics));
    if (!is_convincing(&margin))
        margin.kind = MARK_NONE;
    Fences fences = find_fences(source, diagnostics);
    bool opens_line = fences.first.start && span_trim(span_whole_line(fences.first)).start == fences.first.start;
    bool is_fenced = fences.has_error || (fences.has_prose && opens_line);
    if (!is_fenced && margin.kind == MARK_NONE)
        return false;

    diagnostics_drop(diagnostics, source);
    if (is_fenced) {
        report_error(diagnostics, fences.first, _("``` marks code in a chat, and does not belong in the file"));
        if (fences.has_prose) {
            report_help(diagnostics, _("keep only what stands between the ``` marks"));
            report_removal(diagnostics, source, &margin, true, _("Keep only the code"));
        } else {
            report_help(diagnostics, _("remove the ``` marks"));
        }
        report_removal(diagnostics, source, &margin, false, _("Remove the ``` marks"));
    } else if (margin.kind == MARK_NUMBER) {
        report_error(diagnostics, margin.first.span, _("the lines start with their numbers"));
        report_help(diagnostics, _("remove the numbers: they were copied along with the text"));
        report_removal(diagnostics, source, &margin, false, _("Remove the line numbers"));
    } else {
        report_error(diagnostics, margin.first.span, _("the lines start with bullets"));
        report_help(diagnostics, _("remove the bullets: they were copied along with the text"));
        report_removal(diagnostics, source, &margin, false, _("Remove the bullets"));
    }
    return true;
}
