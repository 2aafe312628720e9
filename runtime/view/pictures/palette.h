/* Chooses the few colours that stand for all those of a picture. */
#ifndef PALETTE_H
#define PALETTE_H

#include "runtime/view/kit/canvas.h"

enum { MOST_PALETTE_ENTRIES = 255, SHADES = 1 << 15 };

/* The colours that agree in the top five bits of each channel. */
typedef struct {
    Colour colour; /* the exact one that most of its pixels have, or flat areas would be tinted */
    int pixels, lead;
    uint8_t entry;
} Shade;

/* Starts zeroed. */
typedef struct {
    Shade shades[SHADES];
    Shade *counted[SHADES];
    int counted_count;
} Palette;

static inline Shade *palette_shade(Palette *palette, Colour colour)
{
    return &palette->shades[(colour >> 9 & 0x7C00) | (colour >> 6 & 0x3E0) | (colour >> 3 & 0x1F)];
}

void palette_count(Palette *palette, Colour colour, int pixels);

/* Fills in the colours, gives an entry to the shade of each colour counted, and starts a new count. */
void palette_choose(Palette *palette, Colour colours[MOST_PALETTE_ENTRIES]);

#endif
