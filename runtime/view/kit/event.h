/* What the user did, in the canvas's pixels. Keys have SDL's codes, and nothing else here is SDL's. */
#ifndef EVENT_H
#define EVENT_H

#include "runtime/os/files.h"
#include "runtime/os/sdl.h"
#include "runtime/view/kit/canvas.h"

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

#endif
