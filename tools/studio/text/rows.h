/* Where each place of a document stands, in rows and columns. */
#ifndef TEXT_ROWS_H
#define TEXT_ROWS_H

#include "tools/studio/text/document.h"

enum { FEWEST_LETTERS = 4 }; /* in a row */

typedef struct {
    Range bytes; /* a row that goes on in the next ends where that starts */
    int line;
    int indent; /* of a row that goes on from the one before, in columns */
} TextRow;

/* A document's lines, wrapped into rows of so many columns. A line breaks between words where it can. Letters stand in
 * cells of one width, and each tile pushes the rest of its row aside by the width of its picture. */
typedef struct {
    Arena *arena;
    ARRAY(TextRow) all;
    ARRAY(int) tile_starts;
    long long revision;
    int analysis, columns;
    int cell, lead; /* in pixels: of a letter, and of what stands before a tile's first */
} Rows;

/* With `hanging`, the later rows of a line start further in than its first. */
void rows_wrap(Rows *rows, const Document *document, int columns, bool hanging);

int rows_tiles_before(const Rows *rows, int place);

/* The pixels that go to the pictures of the tiles that start in a range. */
int rows_leads_in(const Rows *rows, int start, int end);

int rows_index_at(const Rows *rows, int place);

/* It has a fraction after a tile's picture. */
double rows_column_at(const Rows *rows, const Document *document, int place);

/* The nearest. Above the first row that is the start of the text, and below the last its end. */
int rows_place_at(const Rows *rows, const Document *document, int index, double column);

#endif
