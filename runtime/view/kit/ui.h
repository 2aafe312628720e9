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
#ifndef UI_H
#define UI_H

#include "runtime/base/arena.h"
#include "runtime/os/files.h"
#include "runtime/os/sdl.h"
#include "runtime/view/kit/font.h"

typedef enum {
    EVENT_KEY,
    EVENT_TEXT,  /* as typed, with dead keys and AltGr worked out */
    EVENT_SHIFT, /* it has gone down or up */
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
} Event;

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
} Area;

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
} Zone;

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
    int item;    /* of an entry in a list, or a large button */
    int card;    /* of a card with two lines or a small picture */
    int picture; /* of a card that shows a world */

    int side;   /* the width of a palette, a list of places, or the labels of a form */
    int pane;   /* the least for a program or a world */
    int dialog; /* of a question */
    int page;   /* the most for a page of text and lists */
    int narrow; /* on a screen that is less wide, panes go under one another */

    double least_scale; /* a small window shrinks things no further */
} Sizes;

enum { MOST_DIALOGS = 4 };

/* Zeroed but for its screen, it is ready. */
struct Ui {
    Screen screen;
    const Sizes *sizes; /* before scaling; NULL for those that suit a mouse */
    int text_size;      /* steps of Ctrl + and Ctrl -, from 0 */
    double density;     /* 1.5 on a screen that is set to 150% */
    bool done;          /* set it to end window_show() */

    /* Of the pass under way. */
    Arena *arena;      /* freed at the next pass */
    Canvas canvas;     /* its clip is the room to fill. It has no pixels in a pass that only lays out */
    double scale;      /* at the usual text size, a window of 1024 by 768 or more has room for 1000 by 620 of these */
    Sizes size;        /* scaled, in pixels */
    const char *title; /* set it, for the window's frame */
    ARRAY(Zone) zones;
    int first_live; /* the zones before it are under a dialog */
    int dialogs;    /* how many have been drawn */
    int dialog_top; /* of what the latest holds */
    bool shows_run; /* set it if Shift speeds something up */
    bool again;     /* set it if the pass finds its own layout out of date */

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

/* Lays out, and hands the event on. Ctrl with + - or 0 sets the text size. */
void ui_send(Ui *ui, const Event *event);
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

#endif
