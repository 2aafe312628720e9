/* The kit that every screen is made of: a canvas, fonts, zones that take events, rows and columns, and widgets. */
#ifndef KIT_H
#define KIT_H

#include "runtime/os/files.h"

#include <SDL_keycode.h>
#include <SDL_mouse.h>
#include <math.h>
#include <stdint.h>

/* Colours: dark on light, which survives a projector. Each meaning also has a shape or a word. */

enum {
    INK = 0x1E293B,
    SOFT_INK = 0x5B6B82,
    FAINT = 0xB8C2D0,
    WHITE = 0xFFFFFF,
    BACKDROP = 0xE6EFFA,
    EDGE = 0xCBD8EA,
    NAVY = 0x1B3A7A,
    PALE_INK = 0xC5D6F5, /* on NAVY */
    PALE = 0xEEF3FA,
    HOVER = 0xDBE7FD,
    BLUE = 0x2563EB,
    DEEP_BLUE = 0x173B8F,
    SKY = 0xD6ECFF,
    GREEN = 0x15803D,
    GO_GREEN = 0x12873F,
    PALE_GREEN = 0xDCFCE7,
    RED = 0xD41F2C,
    PALE_RED = 0xFEE2E2,
    AMBER = 0xFBB016,
    BROWN = 0x8A4B08,
    PALE_AMBER = 0xFFF0B3,
    YELLOW = 0xFFDE3B,
    PURPLE = 0x7E22CE,
    LILAC = 0xA678D6,
    KAREL_BLUE = 0x4C97FF,
    ROBOTIN_ORANGE = 0xFF9233,
    PATH = 0xA5C6F5,
    LIT_PATH = 0xF0890F,
    TEAL = 0x0B7285,
    FLOOR = 0xFFFDF7,
    OTHER_FLOOR = 0xF6F2E7,
    SEAM = 0xE2DCCB,
    BRICK = 0x5C6B82,
    MORTAR = 0x3B475A,
};

/* Smooth shapes on pixels in memory. The window and the pictures are both drawn here, so they look the same. */

/* 0xTTRRGGBB, where TT is transparency: a plain 0xRRGGBB is solid. */
typedef uint32_t Colour;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    double x, y;
} Spot;

typedef struct {
    Colour *pixels; /* with none, nothing is drawn */
    int width, height;
    Rect clip;
} Canvas;

/* hypot() would need a newer C library. */
static inline double length_of(double x, double y)
{
    return sqrt(x * x + y * y);
}

static inline Colour faded(Colour colour, double strength)
{
    return (colour & 0xFFFFFF) | (Colour)(255 - 255 * strength) << 24;
}

/* So much of the way from one solid colour to another. */
Colour mixed(Colour from, Colour to, double share);

Rect rect_inset(Rect rect, int margin);
Rect rect_overlap(Rect one, Rect other);
bool rect_contains(Rect rect, Spot spot);
Spot rect_centre(Rect rect);

/* Its pixels are kept until it is resized; a size of 0 frees them. */
void canvas_resize(Canvas *canvas, int width, int height);

/* The same pixels, with drawing confined to a rectangle. */
Canvas canvas_within(const Canvas *canvas, Rect rect);

static inline Colour *canvas_row(const Canvas *canvas, int y)
{
    return canvas->pixels + y * canvas->width;
}

/* Cover has a byte for each pixel of the rectangle: how much of it is painted, from 0 to 255. */
void canvas_stencil(const Canvas *canvas, Rect rect, const unsigned char *cover, Colour colour);

void canvas_fill(const Canvas *canvas, Rect rect, Colour colour);
void canvas_rounded(const Canvas *canvas, Rect rect, int radius, Colour colour);

/* Just inside the rectangle. */
void canvas_outline(const Canvas *canvas, Rect rect, int radius, int stroke, Colour colour);

/* A rounded box, turned clockwise by an angle. With a stroke above 0, only its outline. */
typedef struct {
    Spot centre, half;
    double radius, angle, stroke;
} Box;

void canvas_box(const Canvas *canvas, Box box, Colour colour);
void canvas_disc(const Canvas *canvas, Spot centre, double radius, Colour colour);
void canvas_ring(const Canvas *canvas, Spot centre, double radius, double stroke, Colour colour);
void canvas_line(const Canvas *canvas, Spot from, Spot to, double stroke, Colour colour);
void canvas_triangle(const Canvas *canvas, Spot a, Spot b, Spot c, Colour colour);
void canvas_star(const Canvas *canvas, Spot centre, double radius, double angle, Colour colour);
void canvas_glow(const Canvas *canvas, Spot centre, double radius, Colour colour);

/* Text on a canvas, in the fonts that are built in. */

typedef struct {
    int size; /* pixels to the em */
    Colour colour;
    bool mono, bold;
} Pen;

/* `at` is the left end of the text, half way up its capitals. Returns how far it advanced. */
double font_character(const Canvas *canvas, Pen pen, Spot at, int character);
double font_text(const Canvas *canvas, Pen pen, Spot at, const char *text);
void font_centred(const Canvas *canvas, Pen pen, Spot centre, const char *text);

double font_width(Pen pen, const char *text);

/* The end of as much of the text's first line as fits the width. */
const char *font_fit(Pen pen, const char *text, double width);

/* Breaks the text between words to fit the width, and returns how many lines that takes. With no canvas it only counts.
 */
int font_paragraph(const Canvas *canvas, Pen pen, Rect rect, int line_height, const char *text);

/* How a screen is laid out, drawn and worked.
 *
 * A screen is one function, which goes through all that is on it: it draws, and notes zones, the places that can be
 * clicked or have the keyboard's focus. The same pass runs with no pixels before each event is looked up, so a click
 * never depends on the last frame drawn. A pass therefore changes nothing that a second pass would change again, and
 * handlers run only between passes, where they may free anything.
 *
 * A key goes to the first that takes it of: the area that has the focus; the focus itself (Tab anywhere; arrows and
 * Enter on a button; Esc leaves); a shortcut; the listeners, latest first. A dialog cuts off all that came before it.
 */

typedef enum {
    EVENT_KEY,
    EVENT_TEXT,   /* as typed, with dead keys and AltGr worked out */
    EVENT_SELECT, /* an input method or a screen reader moves the ends of the selection */
    EVENT_SHIFT,  /* it has gone down or up */
    EVENT_PRESS,
    EVENT_DRAG, /* this and the release go to the area that was pressed */
    EVENT_RELEASE,
    EVENT_MOVE,
    EVENT_WHEEL,
    EVENT_DROP,  /* of files */
    EVENT_CLOSE, /* the user asks to close the window */
} EventKind;

/* What the user did, in the canvas's pixels. Keys have SDL's codes, and nothing else here is SDL's. */
typedef struct {
    EventKind kind;
    SDL_Keycode key;       /* the keypad's Enter is SDLK_RETURN, and under another alphabet a letter is its place's */
    bool ctrl, shift, alt; /* AltGr is neither Ctrl nor Alt */
    bool repeat;           /* of a key that is held */
    bool keypad_digit;     /* with Num Lock on: it moves, but not while text is being typed */
    bool tap;              /* Shift has gone up soon after going down, with nothing between */
    const char *text;      /* what was typed. It lasts only as long as the event, as do the paths */
    Paths paths;           /* all that were dropped together */
    Spot at;               /* the pointer */
    Spot by;               /* pixels of a drag; or notches of the wheel, where up and right are positive */
    int button, clicks;    /* SDL_BUTTON_LEFT and so on; 2 for a double click */
    Rect rect;             /* of the area that gets the event */
    bool finger;           /* it comes from ui_touch(), and its wheel goes by pixels */
    bool cancelled;        /* a release, because the system has taken the finger over */
    int start_by, end_by;  /* in code points */
} Event;

/* How far the wheel moves what is shown down, if one notch is so many pixels. */
static inline double wheel_pixels(const Event *event, int notch)
{
    return event->finger ? event->by.y : event->by.y * notch;
}

typedef struct Ui Ui;

/* What a button does. Each screen has its own function and its own commands. It also tells buttons apart. */
typedef struct {
    void (*run)(void *target, int command, int value);
    void *target;
    int command, value;
} Handler;

/* Returns whether it took the event. */
typedef bool Listener(void *target, const Event *event);

typedef enum { POINTER_ARROW, POINTER_HAND, POINTER_TEXT, POINTER_SHAPES } PointerShape;

typedef enum {
    FOCUS_NEVER,
    FOCUS_BY_KEYS, /* Tab reaches it, and a click does not give it the focus */
    FOCUS_TYPING,  /* a click does too, and it shows the focus itself, with a caret */
} FocusKind;

/* A place that takes its own events: the mouse's inside it, and keys and text while it has the focus. */
typedef struct {
    const char *name; /* for tests */
    Listener *listener;
    void *target; /* tells areas apart */
    FocusKind focus;
    PointerShape pointer;
    bool takes_drags; /* of a finger, which elsewhere scrolls */
    bool lets_scroll; /* all the same, by a drag that sets off up or down at once */
} Area;

/* A button that has a listener can be dragged. It gets the mouse's events as an area does, and keys still press it. */
typedef enum { ZONE_BUTTON, ZONE_AREA, ZONE_SHORTCUT, ZONE_LISTENER, ZONE_WORDS } ZoneKind;

typedef struct {
    ZoneKind kind;
    Rect rect, shown;   /* shown is what scrolling leaves of it */
    const void *scroll; /* that it lies in, or NULL */
    Area area;
    Handler handler;
    SDL_Keycode key; /* a shortcut, or 0 */
    bool ctrl, repeats, lit, disabled;
    const char *words; /* what it says */
    bool shows_tip;    /* it has no room for them */
    bool is_news;      /* a screen reader says them as they come */
    bool is_program;   /* any other text is a field, and the words before it are its label */
} Zone;

/* The text that has the focus, for input methods. It lasts until the next event. */
typedef struct {
    const char *text;
    int start, end; /* of the selection */
    Rect caret;
} Typed;

typedef struct {
    void *self;
    void (*draw)(void *self, Ui *ui);
    /* Lets time pass; it is also called after events, and before the first frame. Returns how many seconds may pass
     * before the next call: INFINITY when nothing moves, and 0 with more work to do. A frame follows each call. */
    double (*tick)(void *self, double seconds);
    /* May be NULL. Called 25 times a second, to look at files. Returns whether anything changed. */
    bool (*look)(void *self);
} Screen;

/* All that pages are measured in. */
typedef struct {
    int tight_gap, gap, wide_gap;

    int line;    /* the height of one line of text */
    int control; /* of a button, a tab or a field, and their least width */
    int target;  /* the least for anything that is pressed */
    int item;    /* of an entry in a list, or a large button */
    int card;    /* of a card with two lines or a small picture */
    int picture; /* of a card that shows a world */

    int side;   /* the width of a palette, a list of places, or the labels of a form */
    int pane;   /* the least for a program or a world */
    int dialog; /* of a question */
    int page;   /* the most for a page of text and lists */
    int narrow; /* on a screen that is less wide, panes go under one another */
} Sizes;

typedef enum {
    FINGER_AWAY,
    FINGER_WAITS, /* it is down, and may yet mean anything */
    FINGER_RESTS,
    FINGER_DRAGS,
    FINGER_SCROLLS,
    FINGER_GLIDES,     /* it is up, and what it scrolled goes on */
    FINGER_HAS_TAPPED, /* a moment ago */
} FingerState;

typedef struct {
    FingerState state;
    Spot start, at;
    int button, taps;
    double seconds; /* since it landed, or was lifted */
    double followed_at;
    double moved; /* downwards, since then */
    double speed;
} Finger;

enum { MOST_DIALOGS = 4 };

/* Zeroed but for its screen, it is ready. */
struct Ui {
    Screen screen;
    int text_size;    /* steps of Ctrl + and Ctrl -, from 0 */
    double density;   /* 1.5 on a screen that is set to 150% */
    bool for_fingers; /* the first touch sets it too */
    bool in_browser;  /* whose zoom sets the scale, and which has more to reach by Tab */
    bool forgets;     /* what is saved will be gone with the tab, so nothing may be called saved */
    bool done;        /* set it to end window_show() */

    /* Of the pass under way. */
    Arena *arena;      /* freed at the next pass */
    Canvas canvas;     /* it has no pixels in a pass that only lays out */
    Rect page;         /* the room to fill. A window that is too low, as over a keyboard, shows a part of it */
    Typed typed;       /* set it in an area that is being typed in */
    double scale;      /* at the usual text size, a window of 1024 by 768 or more has room for 1000 by 620 of these */
    Sizes size;        /* scaled, in pixels */
    Colour bar_colour; /* under BUTTON_ON_DARK; NAVY unless it is set */
    const char *title; /* set it, for the window's frame */
    ARRAY(Zone) zones;
    int first_live; /* the zones before it are under a dialog */
    int dialogs;    /* how many have been drawn */
    int dialog_top; /* of what the latest holds */
    bool shows_run; /* set it if Shift speeds something up */
    bool again;     /* set it if the pass finds its own layout out of date */

    int page_offset;
    bool page_roams; /* it does not follow the focus until the next key */

    Finger finger;
    Spot pointer;
    bool has_pointer;
    Handler focus, held;
    Rect pressed; /* the zone of the last press, and the place */
    Spot pressed_at;
    Handler focus_under_dialog;
    Handler focus_left;               /* by Esc: Tab goes on from there */
    int dialog_heights[MOST_DIALOGS]; /* of what each held in the last pass */
    bool had_dialog;
    bool focus_moved; /* and is yet to be scrolled into view */
};

static inline int scaled(const Ui *ui, double size)
{
    return (int)(size * ui->scale + 0.5);
}

/* One pass. */
void ui_draw(Ui *ui, const Canvas *canvas);

/* One with no pixels, at the size of the last. */
void ui_lay_out(Ui *ui);

/* Lays out, and hands the event on. Ctrl with + - or 0 sets the text size. False for a key or a wheel of no use. */
bool ui_send(Ui *ui, const Event *event);

/* What one finger does. It is cancelled when the system takes it over. */
typedef enum { TOUCH_DOWN, TOUCH_MOVE, TOUCH_UP, TOUCH_CANCEL } Touch;

/* What an on-screen keyboard should do then. */
typedef enum { KEYBOARD_STAYS, KEYBOARD_RISES, KEYBOARD_FALLS } Keyboard;
Keyboard ui_touch(Ui *ui, Touch touch, Spot at);

/* Call it after touches, and for each frame until the finger is away. Returns whether time has changed anything. */
bool ui_follow_finger(Ui *ui, double now);

void ui_change_text_size(Ui *ui, int steps);
void ui_free(Ui *ui);

/* For a picture: readies a zeroed Ui to be drawn on directly, with no screen. */
void ui_begin(Ui *ui, const Canvas *canvas, double scale);

/* Confines drawing and zones to a rectangle. Returns the clip before, to be put back in ui->canvas.clip. */
Rect ui_clip(Ui *ui, Rect rect);

void ui_area(Ui *ui, Rect rect, Area area);
void ui_add_zone(Ui *ui, Zone zone);
void ui_shortcut(Ui *ui, SDL_Keycode key, bool ctrl, Handler handler);
void ui_repeating_shortcut(Ui *ui, SDL_Keycode key, Handler handler);

/* For keys and text that nothing else took, and for Shift, dropped files and closing, which pass any dialog. */
void ui_listen(Ui *ui, Listener *listener, void *target);

bool handler_equal(Handler one, Handler other);
void handler_run(Handler handler);

bool ui_hovers(const Ui *ui, Rect rect);

/* Gives the focus to the area with this target, or with NULL to nothing. */
void ui_focus(Ui *ui, void *target);
void ui_focus_button(Ui *ui, Handler handler);
bool ui_has_focus(const Ui *ui, const void *target);

/* Each is of the last pass, and NULL if there is none that can be reached. */
const Zone *ui_focused(const Ui *ui);
bool ui_is_typing(const Ui *ui);
const Zone *ui_zone_at(const Ui *ui, Spot spot);
const Zone *ui_zone_named(const Ui *ui, const char *name);

/* The last pass in words, for a screen reader in a browser. */

typedef enum { MIRROR_TEXT, MIRROR_NEWS, MIRROR_BUTTON, MIRROR_FIELD } MirrorRole;

typedef struct {
    MirrorRole role;
    int id; /* 0 for what cannot be pressed */
    Rect rect;
    const char *text, *label;
    bool lit, disabled, focused;
} Mirrored;

typedef ARRAY(Mirrored) Mirror;

Mirror ui_mirror(Ui *ui);

/* Presses a button, or gives a field the focus, if it is still there. */
void ui_press_mirrored(Ui *ui, int id);

/* For what is drawn with no zone. Labels and paragraphs call it themselves. */
void ui_mirror_words(Ui *ui, Rect rect, const char *text);

/* Rows and columns, which hand out rectangles and keep the gaps between them.
 *
 * A page says what comes after what, and how large by name. It holds no number of pixels, so a change of Sizes lays
 * every page out anew, for fingers or for a narrow screen:
 *
 *     Layout page = ui_column(ui, ui_inset(ui, area, GAP_NORMAL), GAP_NORMAL);
 *     Layout foot = ui_row(ui, layout_last(&page, ui->size.control), GAP_TIGHT);
 *     layout_last_button(&foot, &done);
 *     Layout panes = ui_panes(ui, page.rest, GAP_NORMAL);
 *     draw_program(ui, layout_next(&panes, layout_share(&panes, 0.4)));
 *     draw_world(ui, panes.rest, &view);
 */

typedef enum { GAP_NONE, GAP_TIGHT, GAP_NORMAL, GAP_WIDE } Gap;

typedef struct {
    Ui *ui;
    Rect rest; /* what has not been handed out */
    int gap;
    bool is_row;
    Rect cells; /* what layout_cell() has left of its present line */
} Layout;

/* With a margin on every side. */
Rect ui_inset(const Ui *ui, Rect rect, Gap margin);

/* The middle of a rectangle, as high as it is and at most so wide. */
Rect rect_middle(Rect rect, int width);

Layout ui_row(Ui *ui, Rect rect, Gap gap);
Layout ui_column(Ui *ui, Rect rect, Gap gap);

/* For the large parts of a page: a row, but on a narrow screen a column. Divide it by layout_share(). */
Layout ui_panes(Ui *ui, Rect rect, Gap gap);

/* A place at the left or the top, and a gap. The length is one of ui->size, a share, or measured from what goes there.
 * A length of 0 takes no gap either, and one that is too great gets what is left. */
Rect layout_next(Layout *layout, int length);

/* The same at the right or the bottom. */
Rect layout_last(Layout *layout, int length);

/* The length of that share of what is left, once a gap has been taken from it. */
int layout_share(const Layout *layout, double share);

/* The length that so many places of one length take, with the gaps between them. */
int layout_span(const Layout *layout, int count, int length);

/* Widens the gap before the next place, to set groups apart. */
void layout_space(Layout *layout, Gap gap);

/* Fills a column with a grid. Call it for each index in turn, from 0. */
Rect layout_cell(Layout *column, int index, int columns, int height);

/* How many cells of at least this width go across a column: 1 or more. */
int layout_columns(const Layout *column, int width);

/* What screens are made of. A ui_ function fills a rectangle. A layout_ function measures its widget, and
 * takes the place for it from a row or a column. */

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
