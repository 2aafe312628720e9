/* SDL is loaded when it is first wanted: linking it would make every headless run start five times as slowly. */
#include "runtime/os/sdl.h"

#include "runtime/os/linux/library.h"

struct Sdl sdl;

const int sdl_title_bar_height = 0;

bool sdl_may_have_display(void)
{
    static const char *const variables[] = {"DISPLAY", "WAYLAND_DISPLAY"};
    for (size_t i = 0; i < SDL_arraysize(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && *value)
            return true;
    }
    return false;
}

const char *sdl_load(void)
{
#define NAME(name) "SDL_" #name,
    static const char *const names[] = {SDL_FUNCTIONS(NAME) NULL};
    return library_load("libSDL2-2.0.so.0", names, &sdl);
}

/* X11 reports the monitor's size, which is often wrong, and not the user's choice. */
double sdl_density(SDL_Window *window)
{
    (void)window;
    return 1;
}
