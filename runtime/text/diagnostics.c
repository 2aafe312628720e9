#include "runtime/text/text.h"

#include "runtime/os/files.h"
#include "runtime/os/system.h"

#include <errno.h>
#include <stdlib.h>

static bool comes_before(Span one, Span other)
{
    return one.source == other.source && one.start && other.start && one.start < other.start;
}

/* Only the first ones in the text are kept, whatever the order in which they were found. */
static void keep(Diagnostics *diagnostics, Diagnostic *added, int of_its_severity)
{
    ARRAY_PUSH(diagnostics->arena, diagnostics->list, added);
    Diagnostic **list = diagnostics->list.items;
    int at = diagnostics->list.count - 1;
    for (; at > 0 && comes_before(added->span, list[at - 1]->span); at--)
        list[at] = list[at - 1];
    list[at] = added;
    if (of_its_severity <= MOST_DIAGNOSTICS)
        return;
    for (at = --diagnostics->list.count; list[at]->severity != added->severity;)
        at--;
    memmove(&list[at], &list[at + 1], sizeof *list * (size_t)(diagnostics->list.count - at));
}

static PRINTF_LIKE(4, 0) void add(Diagnostics *diagnostics, Severity severity, Span span, const char *format,
                                  va_list arguments)
{
    Diagnostic *added = diagnostics->latest = ARENA_NEW(diagnostics->arena, Diagnostic, 1);
    *added = (Diagnostic){
        .severity = severity, .span = span, .message = arena_vprintf(diagnostics->arena, format, arguments)};
    keep(diagnostics, added, severity == SEVERITY_ERROR ? ++diagnostics->errors : ++diagnostics->warnings);
}

bool report_error(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
    return false;
}

void report_warning(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    diagnostics->latest = NULL;
    if (diagnostics->warnings == MOST_DIAGNOSTICS)
        return;
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, SEVERITY_WARNING, span, format, arguments);
    va_end(arguments);
}

static PRINTF_LIKE(3, 0) void remark(Diagnostics *diagnostics, Span span, const char *format, va_list arguments)
{
    if (!diagnostics->latest)
        return;
    Remark added = {span, arena_vprintf(diagnostics->arena, format, arguments)};
    ARRAY_PUSH(diagnostics->arena, diagnostics->latest->remarks, added);
}

void report_help(Diagnostics *diagnostics, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    remark(diagnostics, (Span){0}, format, arguments);
    va_end(arguments);
}

void report_note(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    remark(diagnostics, span, format, arguments);
    va_end(arguments);
}

void report_fix(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Fix fix = {span, .text = arena_vprintf(diagnostics->arena, format, arguments)};
    va_end(arguments);
    /* A name that span_quote() has cut short would repair nothing. */
    if (diagnostics->latest && span.start && !strstr(fix.text, "…"))
        ARRAY_PUSH(diagnostics->arena, diagnostics->latest->fixes, fix);
}

void report_suggestion(Diagnostics *diagnostics, const char *meant)
{
    if (!meant || !diagnostics->latest)
        return;
    report_help(diagnostics, _("did you mean '%s'?"), meant);
    report_fix(diagnostics, diagnostics->latest->span, "%s", meant);
}

/* strerror speaks only the languages whose locales are installed. */
const char *file_error_cause(void)
{
    int number = errno;
    switch (number) {
    case ENOENT: return _("no such file or folder");
    case EACCES: return _("permission denied");
    case EISDIR: return _("it is a folder");
    case ENOSPC: return _("the disk is full");
    case EROFS: return _("the disk is read-only");
    case EBUSY: return _("another program is using it");
    case FOLDER_IS_PROTECTED:
        return _("Windows' Controlled folder access protects the folder; choose another, or have karelc allowed in "
                 "Windows Security");
    case EILSEQ: return _("its encoding lacks a character of the text");
    default: return strerror(number);
    }
}

bool report_file_error(Diagnostics *diagnostics, const char *path, const char *format)
{
    const char *cause = file_error_cause();
    return report_error(diagnostics, span_of_file(diagnostics->arena, path), format, cause);
}

Span span_of_file(Arena *arena, const char *path)
{
    return (Span){.source = source_of_text(arena, path, "")};
}

void diagnostics_append(Diagnostics *diagnostics, const Diagnostics *more)
{
    ARRAY_EACH (Diagnostic *, each, more->list)
        ARRAY_PUSH(diagnostics->arena, diagnostics->list, *each);
    diagnostics->errors += more->errors;
    diagnostics->warnings += more->warnings;
    diagnostics->latest = more->latest;
}

void diagnostics_drop(Diagnostics *diagnostics, const Source *source)
{
    Diagnostics kept = {.arena = diagnostics->arena};
    ARRAY_EACH (Diagnostic *, each, diagnostics->list) {
        if ((*each)->span.source == source)
            continue;
        ARRAY_PUSH(kept.arena, kept.list, *each);
        kept.errors += (*each)->severity == SEVERITY_ERROR;
        kept.warnings += (*each)->severity == SEVERITY_WARNING;
    }
    *diagnostics = kept;
}

bool diagnostics_full(const Diagnostics *diagnostics)
{
    return diagnostics->errors > MOST_DIAGNOSTICS;
}

Diagnostic *diagnostics_first_error(const Diagnostics *diagnostics)
{
    ARRAY_EACH (Diagnostic *, each, diagnostics->list)
        if ((*each)->severity == SEVERITY_ERROR)
            return *each;
    return NULL;
}

const char *diagnostic_summary(Arena *arena, const Diagnostic *diagnostic)
{
    Stream summary = {0};
    stream_put(&summary, diagnostic->message);
    ARRAY_EACH (const Remark, each, diagnostic->remarks) {
        stream_put(&summary, summary.size > 0 && summary.text[summary.size - 1] == '?' ? " " : "; ");
        if (each->span.start)
            stream_printf(&summary, _("%s (line %d)"), each->text, span_line(each->span));
        else
            stream_put(&summary, each->text);
    }
    return stream_close(&summary, arena);
}

const char *sentence_at_line(Arena *arena, int line, const char *message)
{
    return line ? arena_printf(arena, _("Line %d: %s"), line, message) : text_capitalised(arena, message);
}

/* On a terminal, each has its place, its cause, its line and a caret. */

enum { CONTEXT_BYTES = 70, GUTTER = 5 };

static const char BOLD[] = "1", RED[] = "1;31", YELLOW[] = "1;33", BLUE[] = "1;34", CYAN[] = "1;36";

typedef struct {
    Arena *arena;
    Stream *out;
    bool colour;
} Printer;

static void paint(const Printer *printer, const char *colour, const char *text)
{
    text = text_printable(printer->arena, text);
    if (printer->colour && colour)
        stream_printf(printer->out, "\033[%sm%s\033[0m", colour, text);
    else
        stream_put(printer->out, text);
}

static const char *character_start(const char *at, const char *line_start)
{
    for (int back = 0; back < 3 && at > line_start && (*at & 0xC0) == 0x80; back++)
        at--;
    return at;
}

/* A long line is cut to the part round the span. */
static void print_excerpt(const Printer *printer, Span span, const char *colour)
{
    Span line = span_whole_line(span);
    const char *from = character_start(span.start - MIN(span.start - line.start, CONTEXT_BYTES), line.start);
    const char *to = character_start(span.start + MIN(line.end - span.start, CONTEXT_BYTES), span.start);
    int indent = unicode_width(from, span.start) + (from > line.start);
    int width = MAX(1, unicode_width(span.start, MIN(span.end, to)));

    paint(printer, BLUE, arena_printf(printer->arena, "%*d | ", GUTTER, span_line(span)));
    const char *before = from > line.start ? "…" : "";
    const char *after = to < line.end ? "…" : "";
    stream_printf(printer->out, "%s%s%s\n", before, unicode_printable(printer->arena, from, to), after);
    paint(printer, BLUE, arena_printf(printer->arena, "%*s | ", GUTTER, ""));
    stream_printf(printer->out, "%*s", indent, "");
    paint(printer, colour, memset(arena_alloc(printer->arena, (size_t)width + 1), '^', (size_t)width));
    stream_byte(printer->out, '\n');
}

static void print_message(const Printer *printer, Span span, const char *colour, const char *label, const char *text)
{
    const char *place = span.source ? span.source->name : "karelc";
    if (span.start)
        place = arena_printf(printer->arena, "%s:%d:%d", place, span_line(span), span_column(span));
    paint(printer, BOLD, place);
    stream_put(printer->out, ": ");
    paint(printer, colour, label);
    stream_put(printer->out, ": ");
    paint(printer, BOLD, text);
    stream_byte(printer->out, '\n');
    if (span.start)
        print_excerpt(printer, span, colour);
}

static void print_diagnostic(const Printer *printer, const Diagnostic *diagnostic)
{
    if (diagnostic->severity == SEVERITY_ERROR)
        print_message(printer, diagnostic->span, RED, _("error"), diagnostic->message);
    else
        print_message(printer, diagnostic->span, YELLOW, _("warning"), diagnostic->message);
    ARRAY_EACH (const Remark, remark, diagnostic->remarks) {
        if (remark->span.source) {
            print_message(printer, remark->span, CYAN, _("note"), remark->text);
            continue;
        }
        paint(printer, BLUE, arena_printf(printer->arena, "%*s = ", GUTTER, ""));
        paint(printer, NULL, remark->text);
        stream_byte(printer->out, '\n');
    }
}

void diagnostics_print(const Diagnostics *diagnostics, FILE *out)
{
    if (diagnostics->list.count == 0)
        return;
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool wanted = !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0);
    Stream stream = {0};
    Printer printer = {diagnostics->arena, &stream, wanted && system_is_terminal(out)};
    ARRAY_EACH (Diagnostic *, each, diagnostics->list)
        print_diagnostic(&printer, *each);
    if (diagnostics_full(diagnostics))
        print_message(&printer, (Span){0}, CYAN, _("note"),
                      arena_printf(printer.arena, _("only the first %d errors are shown"), MOST_DIAGNOSTICS));
    fputs(stream_close(&stream, printer.arena), out);
}
