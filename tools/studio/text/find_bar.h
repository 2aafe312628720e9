/* The row in which a text is searched for. */
#ifndef FIND_BAR_H
#define FIND_BAR_H

#include "tools/studio/text/text_pane.h"

typedef struct {
    TextPane *pane, *field;
    bool open;
    long long searched; /* the field's revision */
    bool found;
} FindBar;

void find_bar_init(FindBar *bar, Arena *arena, TextPane *pane);
void find_bar_open(FindBar *bar);

/* While it is open, it cuts its row off the top of the area. Draw it before the pane. */
void find_bar_draw(FindBar *bar, Ui *ui, Rect *area);

#endif
