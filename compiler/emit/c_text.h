/* The text of generated C: its names, its lines, and users' text inside it, where that must stay text. */
#ifndef C_TEXT_H
#define C_TEXT_H

#include "compiler/front/tree.h"

extern const char *const c_action_names[], *const c_sense_names[];

/* Safe between the marks of a comment. */
const char *c_comment_text(Arena *arena, const char *start, const char *end);

/* A string literal, quotes included. */
void c_write_string(Stream *out, const char *start, const char *end);
const char *c_string(Arena *arena, const char *start, const char *end);

/* i, j, k, and then i4 and so on. No procedure gets such a name. */
const char *c_counter_name(Arena *arena, int loops_outside);

/* Gives each procedure a C name, as like its own as can be. The tree may outlast the arena, so each use names anew. */
void c_name_procedures(Arena *arena, Tree *tree);

/* Lines of C: indents them, counts them, and lines up the source that each one echoes in a comment. */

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
