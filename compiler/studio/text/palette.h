/* The language's commands and the pupil's own, each of which a click writes. */
#ifndef TEXT_PALETTE_H
#define TEXT_PALETTE_H

#include "compiler/studio/text/text_pane.h"

typedef struct {
    TextPane *pane;
    int tab;
    Scroll scroll;
} WordPalette;

void word_palette_draw(WordPalette *palette, Ui *ui, Rect rect);

/* Over the pane: − and + beside the count of the loop that the cursor is in. */
void word_palette_draw_counter(WordPalette *palette, Ui *ui);

#endif
