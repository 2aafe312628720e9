/* SDL, loaded when it is first wanted: linking it would make every headless run start five times as slowly. */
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
    X(ConvertPixels)          \
    X(WaitEventTimeout)       \
    X(PollEvent)

#define SDL_POINTER(name) __typeof__(SDL_##name) *(name);
extern struct Sdl {
    SDL_FUNCTIONS(SDL_POINTER)
} sdl;

#endif
