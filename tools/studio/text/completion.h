/* The list of words that opens under a word being typed. */
#ifndef COMPLETION_H
#define COMPLETION_H

#include "tools/studio/text/text_pane.h"

/* Zeroed but for its pane, it is closed. */
typedef struct {
    TextPane *pane;
    bool wanted; /* by the last key; it shows if there is anything to offer */
    bool asked;  /* with Ctrl+Space */
    bool picked; /* with the arrows */
    int chosen;
    Completions offer; /* while it is open */
} Completion;

/* Give it each of the pane's events first. */
Listener completion_listen;

void completion_draw(Completion *completion, Ui *ui);

#endif
