#include "runtime/text/text.h"

enum { LONGEST_QUOTE = 60 };

int line_end_size(const char *at)
{
    static const char *const ends[] = {"\n", "\r\n", "\r", "\v", "\xC2\x85", "\u2028", "\u2029"};
    if (*at == '\f')
        return at[1] != '\n' && at[1] != '\r';
    for (int i = 0; i < COUNT_OF(ends); i++)
        if (*at == *ends[i] && starts_with(at, ends[i]))
            return (int)strlen(ends[i]);
    return 0;
}

/* From a line's start: the first line end that starts with one of these bytes, or the end of the text. */
static const char *find_line_end(const char *start, const char *first_bytes)
{
    for (const char *at = start;; at++) {
        at += strcspn(at, first_bytes);
        bool opens_page = *at == '\f' && (at == start || at[-1] == '\n');
        if (!*at || (line_end_size(at) && !opens_page))
            return at;
    }
}

#define STARTS_OF_OTHER_LINE_ENDS "\r\v\f\xC2\xE2"

size_t line_size(const char *text)
{
    return (size_t)(find_line_end(text, "\n" STARTS_OF_OTHER_LINE_ENDS) - text);
}

const char *text_with_plain_line_ends(Arena *arena, const char *text)
{
    if (!*find_line_end(text, STARTS_OF_OTHER_LINE_ENDS) && !strchr(text, CTRL_Z))
        return text;
    Stream out = {0};
    for (const char *end; *(end = find_line_end(text, STARTS_OF_OTHER_LINE_ENDS)); text = end + line_end_size(end)) {
        stream_write(&out, text, (size_t)(end - text));
        stream_byte(&out, '\n');
    }
    stream_put(&out, text);
    char *plain = stream_close(&out, arena);
    char *last = plain + out.size;
    while (last > plain && last[-1] == '\n')
        last--;
    while (last > plain && last[-1] == CTRL_Z)
        *--last = '\0';
    return plain;
}

Source *source_of_text(Arena *arena, const char *name, const char *text)
{
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){.name = name, .text = text, .end = text + strlen(text), .encoding = "UTF-8", .line_end = "\n"};
    return source;
}

bool source_next_line(const Source *source, Span *line)
{
    const char *start = line->start ? line->end + 1 : source->text;
    if (start >= source->end)
        return false;
    *line = span_before((Span){source, start, source->end}, '\n');
    return true;
}

int span_line(Span span)
{
    if (!span.start)
        return 0;
    int line = 1;
    for (const char *at = span.source->text; at < span.start; at++)
        line += *at == '\n';
    return line;
}

int span_column(Span span)
{
    if (!span.start)
        return 0;
    int column = 1;
    for (const char *at = span_whole_line(span).start; at < span.start; column++)
        unicode_next(&at, span.start);
    return column;
}

Span span_whole_line(Span span)
{
    const char *start = span.start;
    while (start > span.source->text && start[-1] != '\n')
        start--;
    return span_before((Span){span.source, start, span.source->end}, '\n');
}

Span span_trim(Span span)
{
    unicode_trim(&span.start, &span.end);
    return span;
}

Span span_first_stray_byte(Span span)
{
    for (const char *at = span.start; at < span.end;) {
        const char *here = at;
        if (unicode_next(&at, span.end) == UNICODE_STRAY_BYTE)
            return (Span){span.source, here, at};
    }
    return (Span){0};
}

Span span_indentation(Span span)
{
    Span line = span_whole_line(span);
    Span blanks = span_at_start(line);
    for (const char *next = line.start; next < line.end && unicode_is_blank(unicode_next(&next, line.end));)
        blanks.end = next;
    return blanks;
}

Span span_before(Span span, char character)
{
    const char *found = memchr(span.start, character, (size_t)span_length(span));
    if (found)
        span.end = found;
    return span;
}

Span span_of_text(const char *text)
{
    return (Span){NULL, text, strchr(text, '\0')};
}

char *span_copy(Arena *arena, Span span)
{
    return arena_copy(arena, span.start, (size_t)span_length(span));
}

const char *span_quote(Arena *arena, Span span)
{
    const char *end = span.start;
    for (int count = 0; count < LONGEST_QUOTE && end < span.end; count++)
        unicode_next(&end, span.end);
    return arena_printf(arena, "%s%s", unicode_printable(arena, span.start, end), end < span.end ? "…" : "");
}

char *span_loose_key(Arena *arena, Span span)
{
    return unicode_loose_key(arena, span.start, span.end);
}
