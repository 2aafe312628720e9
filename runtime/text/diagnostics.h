/* Errors and warnings, gathered so that they can go to a terminal, to JSON or to the window. */
#ifndef DIAGNOSTICS_H
#define DIAGNOSTICS_H

#include "runtime/text/source.h"

#include <stdio.h>

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

/* Advice on what to do or, with a span, another place that matters. */
typedef struct {
    Span span;
    const char *text;
} Remark;

/* A repair that an editor can make: the text takes the place of the span. */
typedef struct {
    Span span;
    const char *text;
    /* For its button. With none, the text is in our words, which an editor spells as the file does, with a level of
     * indentation for each tab. With one, it is the user's own. */
    const char *label;
} Fix;

typedef struct {
    Severity severity;
    Span span;
    const char *message;
    ARRAY(Remark) remarks;
    ARRAY(Fix) fixes; /* to choose from, the likeliest first */
} Diagnostic;

/* Starts as {.arena = arena}. The list is in the order of the text, a file at a time. */
typedef struct {
    Arena *arena;
    ARRAY(Diagnostic *) list;
    int errors, warnings; /* up to MOST_DIAGNOSTICS of each are kept */
    Diagnostic *latest;
} Diagnostics;

/* Returns false, for the caller to pass on. */
PRINTF_LIKE(3, 4) bool report_error(Diagnostics *diagnostics, Span span, const char *format, ...);
PRINTF_LIKE(3, 4) void report_warning(Diagnostics *diagnostics, Span span, const char *format, ...);

/* These add to the latest error or warning. */
PRINTF_LIKE(2, 3) void report_help(Diagnostics *diagnostics, const char *format, ...);
PRINTF_LIKE(3, 4) void report_note(Diagnostics *diagnostics, Span span, const char *format, ...);
PRINTF_LIKE(3, 4) void report_fix(Diagnostics *diagnostics, Span span, const char *format, ...);

/* "did you mean …?", unless meant is NULL. Where the error has a place, its fix is to put meant in that place. */
void report_suggestion(Diagnostics *diagnostics, const char *meant);

/* An error for a failed file operation, with errno's cause. The format takes that cause. */
bool report_file_error(Diagnostics *diagnostics, const char *path, const char *format);

/* errno, in the user's language where it is a common one. */
const char *file_error_cause(void);

/* A span that stands for a whole file. */
Span span_of_file(Arena *arena, const char *path);

/* Both must be in the same arena. */
void diagnostics_append(Diagnostics *diagnostics, const Diagnostics *more);

/* Takes back all that was said of that source. */
void diagnostics_drop(Diagnostics *diagnostics, const Source *source);

/* True once there are so many errors that reading on is pointless. */
bool diagnostics_full(const Diagnostics *diagnostics);

/* Or NULL. */
Diagnostic *diagnostics_first_error(const Diagnostics *diagnostics);

/* The message with its advice, on one line. */
const char *diagnostic_summary(Arena *arena, const Diagnostic *diagnostic);

/* A message for the window: after its line, or with none, starting with a capital. */
const char *sentence_at_line(Arena *arena, int line, const char *message);

/* Each with its line of source and a caret; in colour on a terminal. */
void diagnostics_print(const Diagnostics *diagnostics, FILE *out);

#endif
