/* A pane's state, and what keys and the mouse do to it. */
#ifndef PANE_INPUT_H
#define PANE_INPUT_H

#include "runtime/view/draw/code.h"
#include "runtime/view/kit/widgets.h"
#include "tools/studio/text/rows.h"
#include "tools/studio/text/typing.h"

typedef struct {
    /* For its owner to set. */
    const char *placeholder; /* shown while it is empty; marked with N_ */
    Handler on_enter;        /* of one line */
    Highlight highlight;
    const char *sought; /* its matches are marked */
    Listener *first;    /* is offered each event before the pane */
    void *owner;
    bool has_menu; /* which the owner draws, with pane_menu_draw() */

    Document *document;
    Typing typing;
    const char *name;
    bool refused_paste, menu_is_open;

    /* Of the last pass. */
    Ui *ui;
    CodeFont font;
    Rows rows;
    Scroll scroll;
    Rect view;   /* the part of the text that shows, right of the gutter */
    Spot origin; /* of its first row and column */
    struct {
        long long revision;
        int cursor, lit, height;
        bool had_cursor;
    } followed;

    int kept_column, kept_for; /* moving up and down from the place before that aims at that column */
    int drag_clicks;           /* 0 unless the button is held */
    Range drag_start;
    Spot drag_at; /* or where the menu opens */
} TextPane;

Listener pane_listen;

/* Whether a click there is for a breakpoint. */
bool pane_is_on_numbers(const TextPane *pane, Spot spot);

/* While a drag is held outside the view, the selection grows with time. Returns whether it has. */
bool pane_drag_on(TextPane *pane);

#endif
