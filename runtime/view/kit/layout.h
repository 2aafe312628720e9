/* Rows and columns, which hand out rectangles and keep the gaps between them.
 *
 * A page says what comes after what, and how large by name. It holds no number of pixels, so a change of Sizes lays
 * every page out anew, for fingers or for a narrow screen:
 *
 *     Layout page = ui_column(ui, ui_inset(ui, area, GAP_NORMAL), GAP_NORMAL);
 *     Layout foot = ui_row(ui, layout_last(&page, ui->size.control), GAP_TIGHT);
 *     layout_last_button(&foot, &done);
 *     Layout panes = ui_panes(ui, page.rest, GAP_NORMAL);
 *     draw_program(ui, layout_next(&panes, layout_share(&panes, 0.4)));
 *     draw_world(ui, panes.rest, &view);
 */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "runtime/view/kit/ui.h"

typedef enum { GAP_NONE, GAP_TIGHT, GAP_NORMAL, GAP_WIDE } Gap;

typedef struct {
    Ui *ui;
    Rect rest; /* what has not been handed out */
    int gap;
    bool is_row;
    Rect cells; /* what layout_cell() has left of its present line */
} Layout;

/* With a margin on every side. */
Rect ui_inset(const Ui *ui, Rect rect, Gap margin);

/* The middle of a rectangle, as high as it is and at most so wide. */
Rect rect_middle(Rect rect, int width);

Layout ui_row(Ui *ui, Rect rect, Gap gap);
Layout ui_column(Ui *ui, Rect rect, Gap gap);

/* For the large parts of a page: a row, but on a narrow screen a column. Divide it by layout_share(). */
Layout ui_panes(Ui *ui, Rect rect, Gap gap);

/* A place at the left or the top, and a gap. The length is one of ui->size, a share, or measured from what goes there.
 * A length of 0 takes no gap either, and one that is too great gets what is left. */
Rect layout_next(Layout *layout, int length);

/* The same at the right or the bottom. */
Rect layout_last(Layout *layout, int length);

/* The length of that share of what is left, once a gap has been taken from it. */
int layout_share(const Layout *layout, double share);

/* The length that so many places of one length take, with the gaps between them. */
int layout_span(const Layout *layout, int count, int length);

/* Widens the gap before the next place, to set groups apart. */
void layout_space(Layout *layout, Gap gap);

/* Fills a column with a grid. Call it for each index in turn, from 0. */
Rect layout_cell(Layout *column, int index, int columns, int height);

/* How many cells of at least this width go across a column: 1 or more. */
int layout_columns(const Layout *column, int width);

#endif
