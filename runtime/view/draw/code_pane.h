/* A pane that shows code, with long lines wrapped, and follows the highlight. */
#ifndef CODE_PANE_H
#define CODE_PANE_H

#include "runtime/view/draw/code_row.h"
#include "runtime/view/play/player.h"

typedef struct {
    Stretch bytes;
    int line, indent; /* only the rows that go on with a line have an indent */
} PaneRow;

typedef struct {
    const Source *source;
    const char *tints; /* or NULL */
    bool is_c;         /* its tints are found when it is first drawn */
    int top;           /* the first row in view */
    int cursor;        /* the keyboard's row */
    int seen;          /* the end of what was last scrolled into view */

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
} PaneLook;

/* It keeps its place in the text. With no source, it is freed. */
void code_pane_show(CodePane *pane, const Source *source, const char *tints, bool is_c);
void code_pane_draw(CodePane *pane, Ui *ui, Rect rect, PaneLook look);

#endif
