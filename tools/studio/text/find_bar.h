/* The rows in which a text is searched for, and replaced. */
#ifndef FIND_BAR_H
#define FIND_BAR_H

#include "tools/studio/text/text_pane.h"

typedef struct {
    TextPane *pane, *field, *replacement;
    bool open, replaces;
    long long searched; /* the field's revision */
    bool found;
    int replaced;          /* how many matches, by Replace all; -1 if the text would have got too long */
    long long replaced_in; /* the text's revision after that */
} FindBar;

void find_bar_init(FindBar *bar, Arena *arena, TextPane *pane);
void find_bar_open(FindBar *bar, bool replaces);

/* Draw it before the pane. */
void find_bar_draw(FindBar *bar, Layout *column);

#endif
