/* A place to type in: a program's text, or a plain field. */
#ifndef TEXT_PANE_H
#define TEXT_PANE_H

#include "runtime/view/draw/code.h"
#include "tools/studio/text/typing.h"

typedef struct {
    Range bytes; /* a row that goes on in the next ends where that starts */
    int line;
    int indent; /* of a row that goes on from the one before, in columns */
} TextRow;

/* A document's lines, wrapped into rows of so many columns. A line breaks between words where it can. */
typedef struct {
    Arena *arena;
    ARRAY(TextRow) all;
    long long revision;
    int columns;
} Rows;

typedef struct {
    /* For its owner to set. */
    const char *placeholder; /* shown while it is empty; marked with N_ */
    Handler on_enter;        /* of one line */
    bool is_read_only;       /* it can still be selected and copied */
    Highlight highlight;
    const char *sought; /* its matches are marked */
    Listener *first;    /* is offered each event before the pane */
    void *owner;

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

/* While a drag is held outside the view, the selection grows with time. Returns whether it has. */
bool text_pane_drag_on(TextPane *pane);

/* The document must outlast the arena, which frees the pane. The name is for tests. */
TextPane *text_pane_new(Arena *arena, TextKind kind, const char *name, Document *document);

/* A pane with a document of its own. */
TextPane *text_field_new(Arena *arena, TextKind kind, const char *name, const char *text);

static inline const char *text_pane_text(const TextPane *pane)
{
    return pane->document->source.text;
}

/* The pane is the target for ui_focus(). A field of one line is as high as a control. */
void text_pane_draw(TextPane *pane, Ui *ui, Rect rect);

/* Takes the focus too, once the pane has been drawn. */
void text_pane_select(TextPane *pane, Range range);

/* What a button does: makes the change, and gives the focus back to the text unless the keyboard is on a button. */
void text_pane_apply(TextPane *pane, Change change);

/* For drawing over the text, in the same pass. The cells of the part of a range that lies in the row where it starts;
 * they may be out of view. */
Rect text_pane_cells(const TextPane *pane, Range range);

/* The bytes of the row that holds a place. */
Range text_pane_row(const TextPane *pane, int place);

/* The clipboard's menu, if the right button or a resting finger has opened it in any pane. Draw it last. */
void text_pane_draw_menu(Ui *ui);

/* The paper of a list or a menu. */
void draw_popup(Ui *ui, Rect rect);

#endif
