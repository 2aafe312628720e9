/* The language's commands and the pupil's own, each of which a click writes. */
#ifndef TEXT_PALETTE_H
#define TEXT_PALETTE_H

#include "tools/studio/text/text_pane.h"

typedef struct {
    TextPane *pane;
    const char *taught; /* the loose keys of the only words to offer, each between blanks; or NULL */
    int tab;
    Scroll scroll;
} WordPalette;

void word_palette_draw(WordPalette *palette, Ui *ui, Rect rect);

/* Over the pane: − and + beside the count of the loop that the cursor is in. */
void word_palette_draw_counter(WordPalette *palette, Ui *ui);

#endif
