/* What screens are made of. A ui_ function fills a rectangle. A layout_ function measures its widget, and
 * takes the place for it from a row or a column. */
#ifndef WIDGETS_H
#define WIDGETS_H

#include "runtime/view/kit/layout.h"
#include "runtime/view/kit/theme.h"

/* To be scaled. */
enum { CORNER = 12, TEXT_SMALL = 14, TEXT_NORMAL = 16, TEXT_HEADING = 21 };

Pen ui_pen(const Ui *ui, double size, Colour colour);
Pen ui_bold(const Ui *ui, double size, Colour colour);

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

/* One line, cut short with an ellipsis if it must be. Returns its width. */
int ui_label(Ui *ui, Rect rect, Pen pen, Align align, const char *text);

int ui_paragraph_height(Pen pen, int width, const char *text);

/* A wrapped text, which may have line ends. */
void layout_text(Layout *column, Pen pen, const char *text);

/* In bold. */
void layout_heading(Layout *column, const char *text);

/* Small and pale. */
void layout_remark(Layout *column, const char *text);

/* One line: as wide as its text in a row, and ui->size.line high in a column. */
void layout_label(Layout *layout, Pen pen, const char *text);

/* A white panel. Returns the room inside. */
Rect ui_card(Ui *ui, Rect rect);

typedef enum { NOTE_HINT, NOTE_INFO, NOTE_SUCCESS, NOTE_WARNING, NOTE_ERROR } NoteKind;

/* A message, with a sign and a colour for its kind. */
void ui_note(Ui *ui, Rect rect, NoteKind kind, const char *text);
int ui_note_height(const Ui *ui, int width, const char *text);
void layout_note(Layout *column, NoteKind kind, const char *text);
void layout_last_note(Layout *column, NoteKind kind, const char *text);

typedef enum { BUTTON_PLAIN, BUTTON_PRIMARY, BUTTON_GO, BUTTON_QUIET, BUTTON_ON_DARK } ButtonStyle;

/* Tests know a button by the first that it has of name, label, text and icon. */
typedef struct {
    const char *icon;  /* a character of the font */
    const char *label; /* marked with N_, and translated here */
    const char *text;  /* in place of a label, shown as it is */
    const char *name;
    Handler handler; /* with no function it is only a caption */
    ButtonStyle style;
    bool lit; /* chosen, or switched on */
    bool disabled;
    bool icon_only;  /* the label shows as a tip */
    SDL_Keycode key; /* a shortcut, or 0 */
    int least_width; /* for one whose words change, so that its neighbours stay under the pointer */
} Button;

int ui_button_width(const Ui *ui, const Button *button);
void ui_button(Ui *ui, Rect rect, const Button *button);

/* As wide as its words in a row, and the whole width in a column. */
void layout_button(Layout *layout, const Button *button);
void layout_last_button(Layout *layout, const Button *button);

/* A row, with those from first_at_right on at its right end. If they do not fit, the last lose their labels first. */
void ui_button_row(Ui *ui, Rect row, Button *buttons, int count, int first_at_right);
int ui_row_width(const Ui *ui, const Button *buttons, int count);

/* Such a row, all at the left. */
void layout_buttons(Layout *column, Button *buttons, int count);

/* A note over such a row, which may be empty, at the bottom. It leaves room for what it is about. Returns the note. */
Rect layout_last_notice(Layout *column, NoteKind kind, const char *text, Button *buttons, int count);

/* A card that works as a button, with its text as a line of code over a remark. */
void layout_sample(Layout *column, const Button *button, const char *remark);

/* The lit one is open. An icon of ✓ is green and ✗ red. If they do not fit, those round the open one show. */
void ui_tabs(Ui *ui, Rect row, const Button *tabs, int count);

/* A card that works as a button. Returns the room inside, for the caller to fill. */
Rect ui_card_button(Ui *ui, Rect rect, const Button *button);

/* Zeroed, it is at the top. */
typedef struct {
    int offset, height;
    Rect view, outer_clip;
    int first_zone, step;
    bool bar_is_held;
} Scroll;

/* A column of endless height, seen through the view. The wheel, the bar and the keys scroll it, and it follows the
 * focus. Fill it from the top. */
Layout ui_list_begin(Ui *ui, Rect view, Gap gap, Scroll *scroll);
void ui_list_end(const Layout *list, Scroll *scroll);

/* For what scrolls by itself: where the part in view starts, and its size, as shares of the whole. */
void ui_scroll_bar(Ui *ui, Rect view, double start, double share);

/* Draw it last. Returns a column under the heading: fill it from the top, and the dialog gets as high as what it holds.
 * Esc and a click outside cancel, and its first button or area has the focus. */
Layout ui_dialog_begin(Ui *ui, int width, const char *heading, Handler cancel);
void ui_dialog_end(const Layout *column);

/* A dialog with a text, which may be NULL, and a row of answers. */
void ui_question(Ui *ui, const char *heading, const char *text, Button *answers, int count, Handler cancel);

#endif
