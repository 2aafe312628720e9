/* A server of the Language Server Protocol, for both languages. It reads and writes no file. */
#ifndef LSP_H
#define LSP_H

#include "tools/edit/edit.h"

#include <jansson.h>
#include <stdio.h>

/* Answers until the client exits or the input ends. Returns whether the client shut it down first, as it should. */
bool lsp_serve(FILE *in, FILE *out);

/* A file that the client has open: its text, its analysis, and positions as the protocol counts them. */

/* Stands for a byte that is no text. It takes the same room, however the client counts. */
enum { LSP_UNKNOWN_BYTE = 0x7F };

/* What a position's "character" counts. */
typedef enum { UNITS_UTF16, UNITS_UTF8, UNITS_UTF32, UNITS_COUNT } Units;

/* Where a line of the analysed text starts, there and for the client. */
typedef struct LineStart LineStart;
typedef ARRAY(LineStart) LineStarts;

typedef struct {
    char *uri;
    Units units;
    FrontOptions options;
    char **lines; /* with their ends; an stb_ds array, so that each of thousands of changes costs only its own lines */

    /* Made anew by open_file_analyse(). */
    Arena *arena;
    const Source *source;
    const Analysis *analysis;
    LineStarts line_starts;
} OpenFile;

/* Its text is empty. */
OpenFile *open_file_new(const char *uri, const char *language, Units units);
void open_file_free(OpenFile *file);

/* Takes the "text" and, if it has one, the "range". False, with nothing changed, if they are malformed. */
bool open_file_change(OpenFile *file, json_t *change);

void open_file_analyse(OpenFile *file);

/* The byte that a position stands for, or -1 if it is malformed. One past its line's end stands for that end. */
int open_file_offset(const OpenFile *file, json_t *json);

json_t *open_file_range(const OpenFile *file, Range range);
json_t *open_file_edit(const OpenFile *file, Range range, const char *text);

/* The editing core's answers, in the protocol's JSON. */

typedef struct {
    const OpenFile *file;
    Range range; /* empty for a position */
    json_t *params;
} Query;

typedef enum { ABOUT_FILE, ABOUT_POSITION, ABOUT_RANGE } QuerySubject;

typedef struct {
    const char *method;
    QuerySubject subject;
    json_t *(*answer)(Query query);
} QueryKind;

/* It ends with a zeroed entry. */
extern const QueryKind lsp_queries[];

/* The server's capabilities, as far as the queries go. */
json_t *lsp_capabilities(void);

json_t *lsp_diagnostics(const OpenFile *file);

#endif
