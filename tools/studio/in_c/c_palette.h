/* The palette beside a program in C: each command over the word that the pupil knows it by. A click writes it. */
#ifndef C_PALETTE_H
#define C_PALETTE_H

#include "tools/studio/text/text_pane.h"

typedef struct {
    TextPane *pane;
    Scroll scroll;
} CPalette;

void c_palette_draw(CPalette *palette, Ui *ui, Rect rect, Language language);

#endif
