/* Lines of C: indents them, counts them, and lines up the source that each one echoes in a comment. */
#ifndef WRITER_H
#define WRITER_H

#include "compiler/front/tree.h"
#include "runtime/base/stream.h"

typedef struct {
    int indent;
    const char *code;
    Place source; /* echoed if it has text; its line is for #line */
} Row;

typedef struct {
    Arena *arena;
    bool bare; /* for a compiler's eyes only: no comments and no indentation */
    bool echoes;
    const char *line_file; /* a string literal: write #line directives for this file */
    int indent;
    int line; /* of the next row, as __LINE__ would have it without directives */
    Stream stream;
    ARRAY(Row) paragraph;
} Writer;

void writer_open(Writer *writer);
char *writer_close(Writer *writer);

PRINTF_LIKE(3, 4) void writer_row(Writer *writer, Place source, const char *format, ...);
#define writer_line(writer, ...) writer_row(writer, (Place){0}, __VA_ARGS__)

/* Ends the rows whose echoes share a column, with an empty line. */
void writer_end_paragraph(Writer *writer);

#endif
