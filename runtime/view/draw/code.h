/* Draws code: row by row for the studio's editor, and as a whole pane for the window. */
#ifndef DRAW_CODE_H
#define DRAW_CODE_H

#include "runtime/view/kit/kit.h"
#include "runtime/view/play/player.h"

enum { CODE_SIZE = 17 };
enum { LONGEST_IN_WORDS = 20000 }; /* bytes of a text that a screen reader is given */

typedef struct {
    Pen pen;
    int cell, line_height;
} CodeFont;

CodeFont code_font(const Ui *ui, double size);

/* Bytes of a text. One that ends at 0 is nothing. */
typedef struct {
    int start, end;
} Stretch;

/* Where a run stands. Zeroed, it shows nothing. */
typedef struct {
    Stretch lit, skipped;
    bool failed;
    const char *answer; /* of a condition, or NULL */
    bool yes;
} Highlight;

/* A line, or a part of one that is wrapped. */
typedef struct {
    const char *text, *tints; /* the whole text, and a TINT_ for each of its bytes or NULL */
    Stretch bytes;            /* without the line end */
    Rect rect;                /* the room for it, right of the gutter */
    int left;                 /* columns scrolled out of view; negative for an indent */
} CodeRow;

/* Moves past one character, and returns the column after it. Tabs and wide letters take several, and accents none. */
int code_next_column(int column, const char **at, const char *end);
int code_column(const char *row_start, const char *place);

/* Where a row of so many columns ends: after a space if it can, and after at least one character. */
const char *code_wrap(const char *row_start, const char *line_end, int columns);

/* The cells of as much of a stretch as lies in the row; at least one. */
Rect code_cells(const CodeFont *font, const CodeRow *row, Stretch stretch);

/* The characters, and the highlight if it is in this row. Draw a selection first. */
void code_draw_row(Ui *ui, const CodeFont *font, const CodeRow *row, const Highlight *highlight);

int code_gutter_width(const Ui *ui, const CodeFont *font, int lines);

/* The line's number and its breakpoint. Where one can be set, the pointer shows that it can. */
void code_draw_gutter(Ui *ui, const CodeFont *font, Rect rect, int number, bool breakpoint, bool settable);

Colour tint_colour(char tint);

typedef struct {
    Stretch bytes;
    int line, indent; /* only the rows that go on with a line have an indent */
} PaneRow;

/* It shows code, with long lines wrapped, and follows the highlight. */
typedef struct {
    const Source *source;
    const char *tints;       /* or NULL */
    TintScanner *scan_tints; /* finds them when it is first drawn; or NULL */
    int top;                 /* the first row in view */
    double scrolled;         /* rows of the wheel that have yet to make a whole one */
    int cursor;              /* the keyboard's row */
    int seen;                /* the end of what was last scrolled into view */

    /* As last laid out. */
    Arena *arena;
    ARRAY(PaneRow) rows;
    int lines, columns, rows_in_view, line_height;
    Handler toggle_breakpoint;
} CodePane;

typedef struct {
    double size;
    Highlight highlight;
    int lit_line;              /* all of which is lit, in place of the highlight's bytes; or 0 */
    int context;               /* rows to keep in view round the highlight */
    const Settings *settings;  /* with the breakpoints, or NULL */
    Handler toggle_breakpoint; /* gets the line as its value */
    const char *name;          /* of its area */
} PaneLook;

/* It keeps its place in the text. With no source, it is freed. */
void code_pane_show(CodePane *pane, const Source *source, const char *tints, TintScanner *scan_tints);
void code_pane_draw(CodePane *pane, Ui *ui, Rect rect, PaneLook look);

#endif
