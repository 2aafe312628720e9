/* The cards beside a program: the language's commands, or a level's, and the pupil's own. */
#ifndef PALETTE_H
#define PALETTE_H

#include "tools/studio/text/hand.h"

/* A level's cards, as its task has them: "KDYŽ JE ZNAČKA", "p?". Karel's are in Czech. */
typedef struct {
    const char *const *texts; /* with none, the palette has the whole language */
    int count;
    int fresh; /* so many at the start are the level's own */
} CardTexts;

typedef struct {
    /* For its owner to set. */
    Hand *hand;
    CardTexts offered;
    Language robot; /* that a program in C drives */

    /* They are made anew with each analysis, in its arena. */
    WordList cards;
    WordList as_offered; /* the level's own, before any became a call */
    int fresh, commands; /* how many of them are the level's own, and how many come before the pupil's */
    int analysis;
    Language gathered_for;

    WordList in_c[2]; /* for each robot, once they are wanted */
    Scroll scroll;
} Palette;

int palette_width(Palette *palette, Ui *ui, int height);
void palette_draw(Palette *palette, Ui *ui, Rect rect);

#endif
