/* A program's errors and warnings: their marks in the text, and the message and repairs of one of them. */
#ifndef PROBLEM_LIST_H
#define PROBLEM_LIST_H

#include "tools/studio/text/text_pane.h"

typedef struct {
    TextPane *pane;
    Problems shown;         /* of the last pass, like the next */
    const Problem *current; /* the one at the cursor, else the first error, else the first; or NULL */
} ProblemList;

/* Call it first in a pass. C has only the problems that are given, which may be NULL. */
void problem_list_gather(ProblemList *list, Ui *ui, const Diagnostics *of_c);

/* Cuts what it needs off the bottom of the area. */
void problem_list_draw_message(ProblemList *list, Ui *ui, Rect *area);

/* Over the pane. */
void problem_list_draw_marks(const ProblemList *list, Ui *ui);

#endif
