/* The editor of one program: its file, its pane, and the help round them. This is all that the studio needs. */
#ifndef TEXT_BOX_H
#define TEXT_BOX_H

#include "tools/studio/text/completion.h"
#include "tools/studio/text/find_bar.h"
#include "tools/studio/text/palette.h"
#include "tools/studio/text/problem_list.h"
#include "tools/studio/text/text_file.h"

typedef struct {
    TextFile *text_file;
    KeptFile *file;     /* of that */
    Document *document; /* set its settings, for breakpoints */
    TextPane *pane;     /* the target for ui_focus(). Set its highlight before each pass */

    /* For C, whose problems the box cannot find: those of the text as it is now, or NULL. */
    const Diagnostics *c_diagnostics;

    Completion completion;
    FindBar find;
    WordPalette palette;
    ProblemList problems;
} TextBox;

/* A path that ends in .c is C. NULL, with a sentence in the arena, if the file is there and cannot be read. */
TextBox *text_box_open(const KeptFileOptions *options, FrontOptions front, Arena *arena, const char **error);
void text_box_close(TextBox *box);

/* The one analysis of the text as it is now; NULL for C. It lasts, with its source and its tree, at least as long as
 * the arena does. */
Analysis *text_box_analysis(TextBox *box, Arena *keeper);

/* The text under a row of tools, with its problems and the file's. Ctrl+S and Ctrl+F work wherever the focus is. */
void text_box_draw(TextBox *box, Ui *ui, Rect rect);
void text_box_draw_palette(TextBox *box, Ui *ui, Rect rect);

/* Call it last in a pass. It draws the list of completions, the menu, and the file's question if there is one. */
void text_box_draw_over(TextBox *box, Ui *ui);

/* For the screen's look. Returns whether there is anything new to show. */
bool text_box_look(TextBox *box);

/* Takes the focus, and puts the cursor at a place. A problem there is shown, even in the line being written. */
void text_box_go_to(TextBox *box, int place);

#endif
