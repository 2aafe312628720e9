/* Text on a canvas, in the fonts that are built in. */
#ifndef FONT_H
#define FONT_H

#include "runtime/view/kit/canvas.h"

typedef struct {
    int size; /* pixels to the em */
    Colour colour;
    bool mono, bold;
} Pen;

/* `at` is the left end of the text, half way up its capitals. Returns how far it advanced. */
double font_character(const Canvas *canvas, Pen pen, Spot at, int character);
double font_text(const Canvas *canvas, Pen pen, Spot at, const char *text);
void font_centred(const Canvas *canvas, Pen pen, Spot centre, const char *text);

double font_width(Pen pen, const char *text);

/* The end of as much of the text's first line as fits the width. */
const char *font_fit(Pen pen, const char *text, double width);

/* Breaks the text between words to fit the width, and returns how many lines that takes. With no canvas it only counts.
 */
int font_paragraph(const Canvas *canvas, Pen pen, Rect rect, int line_height, const char *text);

#endif
