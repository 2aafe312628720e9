/* A place to type in: a program's text, or a plain field. */
#ifndef TEXT_PANE_H
#define TEXT_PANE_H

#include "runtime/view/draw/code.h"
#include "tools/studio/text/rows.h"
#include "tools/studio/text/typing.h"

typedef struct {
    /* For its owner to set. */
    const char *placeholder; /* shown while it is empty; marked with N_ */
    Handler on_enter;        /* of one line */
    bool is_read_only;       /* it can still be selected and copied */
    int room;                /* the height that a program's lines would like to fit, whatever messages come and go */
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
    Rect area;   /* all that takes the pointer */
    Rect view;   /* the part of the text that shows, right of the gutter */
    Spot origin; /* of its first row and column */
    struct {
        long long revision;
        int cursor, lit, height;
        bool had_cursor;
    } followed;

    double kept_column;
    int kept_for;    /* moving up and down from the place before this aims at that column */
    int drag_clicks; /* 0 unless the button is held */
    Range drag_start;
    Spot drag_at; /* or where the menu opens */
} TextPane;

bool text_pane_listen(void *target, const Event *event);

/* Whether a click there is for a breakpoint. */
bool text_pane_is_on_numbers(const TextPane *pane, Spot spot);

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

/* The second is a change of what the first leaves. */
void text_pane_apply_both(TextPane *pane, Change first, Change second);

bool text_pane_is_karel(TextPane *pane);

/* For drawing over the text, in the same pass. The cells of the part of a range that lies in the row where it starts;
 * they may be out of view. */
Rect text_pane_cells(const TextPane *pane, Range range);

/* The nearest. */
int text_pane_place_at(const TextPane *pane, Spot spot);

/* Where something that is written at a place would part its row. */
int text_pane_gap_x(const TextPane *pane, int place);

/* With its picture; of one that is wrapped, the first row. */
Rect text_pane_tile_rect(TextPane *pane, const Tile *tile);

/* NULL if there is none, or the text is read-only. */
const Tile *text_pane_tile_at(TextPane *pane, Spot spot);

/* Whether a place is on the blank line of an empty block, or of Robotín's empty main program. */
bool text_pane_is_in_slot(TextPane *pane, int place);

/* Whether a drag from there carries a tile. A mouse selects on the letters of a line or a comment. */
bool text_pane_grips(TextPane *pane, Spot spot, bool by_finger);

/* The bytes of the row that holds a place. */
Range text_pane_row(const TextPane *pane, int place);

/* The clipboard's menu, if the right button or a resting finger has opened it in any pane. Draw it last. */
void text_pane_draw_menu(Ui *ui);

/* The paper of a list or a menu. */
void draw_popup(Ui *ui, Rect rect);

#endif
