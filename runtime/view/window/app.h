/* What the window does, apart from SDL: its commands, reloading, and saving the world. */
#ifndef APP_H
#define APP_H

#include "runtime/view/draw/scene.h"

typedef struct {
    unsigned long long loaded, last_seen;
} Stamps;

typedef struct {
    Arena *arena;
    Loader *loader; /* NULL with no program */
    RunOptions options;
    Setup *setup;
    Settings settings;
    Player *player;
    Editor *editor; /* from the first edit on; then its world is the one that runs */
    bool editing;
    Stamps program_stamps, world_stamps, goal_stamps;
    bool world_changed_outside; /* while there were unsaved edits */
    char *notice, *entry;
    Scene scene;
    bool done;
} App;

/* Takes over the setup. */
void app_open(App *app, Setup *setup, Loader *loader, const RunOptions *options);

/* Prints the result, frees everything and returns the exit status. */
int app_close(App *app);

void app_do(App *app, Command command, int value);

/* Lets time pass, and brings the scene up to date. Returns how many seconds may pass before the next call. */
double app_tick(App *app, double seconds);

/* For the window's frame; it lasts as long as the scene's frame. */
const char *app_title(const App *app);

PRINTF_LIKE(2, 3) void app_notify(App *app, const char *format, ...);
void app_reload(App *app);

/* app_files.c. The first returns whether a file was saved by someone else, and has been loaded again. */
bool app_watch_files(App *app);
void app_note_stamps(App *app);
bool app_save_world(App *app);

#endif
