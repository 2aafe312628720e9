/* How a word looks wherever it can be picked up: in the palette, in the text, and in the hand. */
#ifndef CARD_LOOK_H
#define CARD_LOOK_H

#include "runtime/view/kit/kit.h"
#include "tools/edit/cards.h"

enum { PICTURE_WIDTH = 28 }; /* to be scaled */

Colour word_colour(const Word *word);

/* Pale paper, with the word's picture on a solid tab at its left. */
void draw_card_face(Ui *ui, Rect rect, int tab_width, const Word *word, Colour colour);

/* With the word's text. */
void draw_card(Ui *ui, Rect rect, const Word *word);
int card_width(const Ui *ui, const Word *word);
const char *card_help(const Ui *ui, const Word *word);

/* A card that is a button. Tests know it by the verb and its text, and its help is its tip. */
Zone card_zone(const Ui *ui, Rect rect, const Word *word, const char *verb, Handler handler);

void draw_bin(Ui *ui, Spot centre, double side, Colour colour);

#endif
