/* SDL, which is called through a table, so that a system can load it late. */
#ifndef KARELC_SDL_H
#define KARELC_SDL_H

#include <stdbool.h>

#define SDL_MAIN_HANDLED
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>

#define SDL_FUNCTIONS(X)      \
    X(Init)                   \
    X(Quit)                   \
    X(SetHint)                \
    X(GetError)               \
    X(GetCurrentVideoDriver)  \
    X(GetDisplayUsableBounds) \
    X(CreateWindow)           \
    X(SetWindowMinimumSize)   \
    X(SetWindowTitle)         \
    X(GetWindowSurface)       \
    X(UpdateWindowSurface)    \
    X(GetWindowSize)          \
    X(GetWindowFlags)         \
    X(SetWindowFullscreen)    \
    X(CreateSystemCursor)     \
    X(SetCursor)              \
    X(GetModState)            \
    X(GetClipboardText)       \
    X(SetClipboardText)       \
    X(GetPrefPath)            \
    X(OpenURL)                \
    X(free)                   \
    X(ConvertPixels)          \
    X(WaitEventTimeout)       \
    X(PollEvent)

#define SDL_POINTER(name) __typeof__(SDL_##name) *(name);
extern struct Sdl {
    SDL_FUNCTIONS(SDL_POINTER)
} sdl;

/* False where it is sure that no window can open. It needs no SDL. */
bool sdl_may_have_display(void);

/* Fills in the table. Returns NULL, or the system's words for why it cannot. */
const char *sdl_load(void);

/* How much the user has asked to have things enlarged: 1.5 at 150%. With no window, on the main screen. */
double sdl_density(SDL_Window *window);

/* At 100%. It is 0 where the desktop finds room for the title bar itself. */
extern const int sdl_title_bar_height;

#endif
