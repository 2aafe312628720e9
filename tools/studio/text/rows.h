/* A document's lines, wrapped into rows of so many columns. A line breaks between words where it can. */
#ifndef ROWS_H
#define ROWS_H

#include "tools/studio/text/document.h"

typedef struct {
    Range bytes; /* a row that goes on in the next ends where that starts */
    int line;
    int indent; /* of a row that goes on from the one before, in columns */
} TextRow;

/* Zeroed, it is ready for rows_update(). */
typedef struct {
    Arena *arena;
    ARRAY(TextRow) all;
    long long revision;
    int columns;
} Rows;

/* Does nothing if nothing has changed. With `hanging`, the later rows of a line start further in than its first. */
void rows_update(Rows *rows, const Document *document, int columns, bool hanging);
void rows_free(Rows *rows);

int rows_index_at(const Rows *rows, int place);
int rows_column_at(const Rows *rows, const Document *document, int place);

/* The nearest. Above the first row that is the start of the text, and below the last its end. */
int rows_place_at(const Rows *rows, const Document *document, int index, double column);

#endif
