/* A user's file as text, and places in it. */
#ifndef SOURCE_H
#define SOURCE_H

#include "runtime/base/arena.h"

#include <stdbool.h>

/* DOS's mark of a file's end. */
enum { CTRL_Z = 0x1A };

/* What chose a file's encoding. Each goes before those above it. */
typedef enum { ENCODING_DEFAULT, ENCODING_FROM_EXTENSION, ENCODING_FROM_OPTION, ENCODING_FROM_MARK } EncodingOrigin;

typedef struct {
    const char *name;
    const char *text; /* UTF-8, perhaps with stray bytes; lines end in LF; no NUL but the one after it */
    const char *end;
    const char *encoding; /* that it was really read in */
    EncodingOrigin encoding_origin;
    const char *line_end; /* as it was saved */
    const char *as_saved; /* the text with its own line ends and DOS's Ctrl-Z, or NULL if it is from no file */
    bool had_mark;        /* a byte-order mark */
} Source;

/* A stretch of a source. Without start it is the whole file; without source, no file at all. */
typedef struct {
    const Source *source;
    const char *start, *end;
} Span;

/* The size of the line end that starts there, or 0. Besides LF, CR and both, these end a line: the vertical tab that
 * Shift+Enter makes in Word, U+0085, U+2028, U+2029, and a form feed inside a line. */
int line_end_size(const char *at);

/* From a line's start up to its line end, or to the end of the text. */
size_t line_size(const char *text);

/* With LF for every line end, and without a Ctrl-Z at its end. It is the same text if that changes nothing. */
const char *text_with_plain_line_ends(Arena *arena, const char *text);

Source *source_of_text(Arena *arena, const char *name, const char *text);

/* Moves *line, which starts zeroed, to the next line of the source, less its LF. False after the last. */
bool source_next_line(const Source *source, Span *line);

/* Both count from 1, and are 0 for a span with no start. The column counts characters. */
int span_line(Span span);
int span_column(Span span);

Span span_whole_line(Span span);
Span span_trim(Span span);

/* Or a span with no start. */
Span span_first_stray_byte(Span span);

/* The blanks that open the span's line. */
Span span_indentation(Span span);

/* The empty spans at either end. */
static inline Span span_at_start(Span span)
{
    return (Span){span.source, span.start, span.start};
}

static inline Span span_at_end(Span span)
{
    return (Span){span.source, span.end, span.end};
}

/* Up to the first of that character, or all of it. */
Span span_before(Span span, char character);

static inline int span_length(Span span)
{
    return (int)(span.end - span.start);
}

static inline bool span_is_blank(Span span)
{
    return span_length(span_trim(span)) == 0;
}

/* Of a text that is in no file. */
Span span_of_text(const char *text);

/* Its text, with a NUL after it. */
char *span_copy(Arena *arena, Span span);

/* The text, safe to show and cut short if it is long: for quoting in a message. */
const char *span_quote(Arena *arena, Span span);

/* The unicode_loose_key() of its text. */
char *span_loose_key(Arena *arena, Span span);

#endif
