/* A program in its world, to play, step through and look at, and the world's editor. It knows nothing of files, and is
 * a part of a screen: its host calls app_tick() and app_listen(), and draws the parts in scene.h where it likes. */
#ifndef APP_H
#define APP_H

#include "runtime/view/draw/scene.h"

#define CELEBRATION_SECONDS 2.2

typedef struct {
    Offers offers; /* the only member that the host writes */
    Handler host;  /* gets the commands that are the host's, with their values */
    RunOptions options;
    Setup *setup;
    Settings settings;
    Player *player; /* NULL with errors, and while editing */
    Editor *editor; /* from the first edit on; then its world is the one that runs */
    bool editing;
    bool editor_is_behind; /* there has been a new setup since the editor took its world */
    bool paints;           /* the drag under way does, and else it moves the view */
    bool shift_held;
    bool shift_latched; /* from one tap to the next */
    Point cursor;       /* the keyboard's square in the editor */

    ProgramFacts facts; /* of the last program that had no error, so that the layout stays while one is being mended */
    Banner notice;
    Arena *notice_arena;
    double celebration;
    bool shows_c, shows_goal;
    Overlay overlay;
    Viewport viewport;
} App;

/* It must not move after this. Of the options it uses the limits, the speed and whether to start paused. Then set its
 * offers, and give it a setup. */
void app_open(App *app, const RunOptions *options, Handler host);

/* Takes over a setup, whose program is watched, frees the one before and starts again. Breakpoints, speed and unsaved
 * edits of the world stay. False, with nothing changed, while a program written in C is busy. */
bool app_show(App *app, Setup *setup);

/* Ends the run. False while a program written in C is busy. */
bool app_stop(App *app);

/* Forgets the edited world, and leaves its editor. Follow it with app_show(). */
void app_drop_edits(App *app);

void app_close(App *app);

void app_do(App *app, AppCommand command, int value);

/* An arrow moves the cursor, which the view follows. False for any other key. */
bool app_move_cursor(App *app, SDL_Keycode key);

/* Lets time pass. Returns how many seconds may pass before the next call. */
double app_tick(App *app, double seconds);

/* What there is to see now. It is good until the App next changes. */
Scene app_scene(App *app);

/* Call it in each pass, and draw the scene that it returns. It takes the keys that nothing else wants. */
Scene app_listen(App *app, Ui *ui);

/* It shows under the world until the next command. */
PRINTF_LIKE(3, 4) void app_notify(App *app, NoteKind kind, const char *format, ...);

/* "paused at step 12", for the window's frame. */
const char *app_state_in_words(const App *app, Arena *arena);

#endif
