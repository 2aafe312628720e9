/* What a mouse or a finger does with cards and tiles: it writes them, carries them, and taps their counts and
 * conditions. Nothing changes in the text until it lets go, and then in one step. */
#ifndef HAND_H
#define HAND_H

#include "tools/studio/text/text_pane.h"

typedef struct {
    TextPane *pane;
    Rect reach; /* the text with its tools and messages: what is let go outside has missed it */

    /* One or neither is held. They last only as long as the analysis of that number. */
    const Word *card;
    const Tile *tile;
    int analysis;

    bool may_carry, carries;
    Spot from, at;
    Drop drop; /* if it let go now */
    bool has_just_defined;
    long long written; /* the revision that it last made */

    /* The list of counts or conditions. It closes as soon as anything else is done. */
    struct {
        int place; /* of the operand; 0 while it is closed */
        long long revision;
        Spot opened_at;
        Rect rect;
    } chooser;
} Hand;

/* What a click on a card does. */
void hand_write(Hand *hand, const Word *card);

/* For a card's own events. Returns whether it took the event. */
bool hand_listen_to_card(Hand *hand, const Word *card, const Event *event);

/* For the pane's, before it gets them. */
bool hand_listen(Hand *hand, const Event *event);

bool hand_carries(Hand *hand);

/* Whether letting go now would take away what it carries. */
bool hand_discards(Hand *hand);

/* The text scrolls while something is held at its edge. Returns whether it has. */
bool hand_scroll(Hand *hand);

/* What it carries, where that would land, and the chooser. Draw it over the rest. */
void hand_draw(Hand *hand, Ui *ui);

#endif
