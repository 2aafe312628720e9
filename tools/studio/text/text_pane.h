/* A place to type in: a program's text, or a plain field. */
#ifndef TEXT_PANE_H
#define TEXT_PANE_H

#include "tools/studio/text/pane_input.h"

/* The document must outlast the arena, which frees the pane. The name is for tests. */
TextPane *text_pane_new(Arena *arena, TextKind kind, const char *name, Document *document);

/* A pane with a document of its own. */
TextPane *text_field_new(Arena *arena, TextKind kind, const char *name, const char *text);

static inline const char *text_pane_text(const TextPane *pane)
{
    return pane->document->source.text;
}

/* The pane is the target for ui_focus(). A field of one line wants BUTTON_HEIGHT. */
void text_pane_draw(TextPane *pane, Ui *ui, Rect rect);

/* Takes the focus too, once the pane has been drawn. */
void text_pane_select(TextPane *pane, Range range);

/* What a button does: makes the change, and gives the focus back to the text unless the keyboard is on a button. */
void text_pane_apply(TextPane *pane, Change change);

/* For drawing over the text, in the same pass. The cells of the part of a range that lies in the row where it starts;
 * they may be out of view. */
Rect text_pane_cells(const TextPane *pane, Range range);

/* The same for the cell after the last character of the row that holds a place. */
Rect text_pane_row_end(const TextPane *pane, int place);

#endif
