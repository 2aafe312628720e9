/* The editor of one program: its file, its pane, and the help round them. This is all that the studio needs.
 *
 *     document.h    the text, with its cursor and its history
 *     typing.h      what a key does to it; each revision is analysed once, for the editor and the run alike
 *     text_pane.h   a place on the screen to type in, which is a form's field too
 *     hand.h        what a pointer does with cards, and with the text's tiles
 *     palette.h     the cards
 *     find_bar.h    finding and replacing
 *     text_file.h   the document as the work of a kept file
 *
 * Every question about the language goes to tools/edit/edit.h, and the editor only presents the answers. */
#ifndef TEXT_BOX_H
#define TEXT_BOX_H

#include "tools/studio/text/find_bar.h"
#include "tools/studio/text/palette.h"
#include "tools/studio/text/text_file.h"

/* The list of words that opens under a word being typed. */
typedef struct {
    TextPane *pane;
    bool wanted; /* by the last key; it shows if there is anything to offer */
    bool asked;  /* with Ctrl+Space */
    bool picked; /* with the arrows */
    int chosen;
    Completions offer; /* while it is open */
} Completion;

/* A program's errors and warnings: their marks in the text, and the message and repairs of one of them. */
typedef struct {
    TextPane *pane;
    Problems shown;         /* of the last pass, like the next */
    const Problem *current; /* the one at the cursor, else the first error, else the first; or NULL */
} ProblemList;

/* What the row of tools can do without. The keys work all the same. */
enum { TOOL_UNDO = 1, TOOL_TAKE_AWAY = 2, TOOL_FIND = 4, TOOL_COMMENT = 8, TOOL_TRANSLATE = 16, TOOL_SAVED = 32 };

typedef struct {
    TextFile *text_file;
    KeptFile *file;     /* of that */
    Document *document; /* set its settings, for breakpoints */
    TextPane *pane;     /* the target for ui_focus(). Set its highlight before each pass */

    int hidden_tools; /* TOOL_ bits. Their row stays, so that the text does not move when one arrives */

    /* The problems of the text as it is now, or NULL. They are shown where there is no analysis to find them. */
    const Diagnostics *found_by_run;

    Completion completion;
    FindBar find;
    Hand hand;
    Palette palette;
    ProblemList problems;
    bool offers_tongues;
    const char *refusal; /* of a translation; it lasts as long as the analysis of that number */
    int refused_analysis;
} TextBox;

/* It lasts until the file is closed. A path that ends in .c is C. */
TextBox *text_box_new(TextFile *file, FrontOptions front);

/* With a file of its own. NULL, with a sentence in the arena, if the file is there and cannot be read. */
TextBox *text_box_open(const KeptFileOptions *options, FrontOptions front, Arena *arena, const char **error);
void text_box_close(TextBox *box);

/* The one analysis of the text as it is now; NULL for C. It lasts, with its source and its tree, at least as long as
 * the arena does. */
Analysis *text_box_analysis(TextBox *box, Arena *keeper);

/* The text under a row of tools, with its problems and the file's. Ctrl+S and Ctrl+F work wherever the focus is. */
void text_box_draw(TextBox *box, Ui *ui, Rect rect);

/* The width in which all the cards fit that height; 0 if the text is read-only. */
int text_box_palette_width(TextBox *box, Ui *ui, int height);
void text_box_draw_palette(TextBox *box, Ui *ui, Rect rect);

/* The lists that open in the text, and what is being dragged. Draw them over the rest. */
void text_box_draw_popups(TextBox *box, Ui *ui);

/* That, and the file's question if there is one. */
void text_box_draw_over(TextBox *box, Ui *ui);

/* For the screen's look. Returns whether there is anything new to show. */
bool text_box_look(TextBox *box);

/* Takes the focus, and puts the cursor at a place. A problem there is shown, even in the line being written. */
void text_box_go_to(TextBox *box, int place);

#endif
