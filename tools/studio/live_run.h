/* A program's text with its run, which is kept in step with it.
 *
 * After each change the text is compiled, the App gets that setup paused at its start, and the program is run again
 * unseen for the preview, in slices of a few milliseconds. C is compiled only when the pupil asks for a run. */
#ifndef LIVE_RUN_H
#define LIVE_RUN_H

#include "tools/school/exercise/prose.h"
#include "tools/studio/in_c/in_c.h"
#include "tools/studio/own_world.h"
#include "tools/studio/text/text_box.h"

/* The path that the robot would take. Every step is seen, so its run is never optimised. */
typedef struct {
    PathPreview path; /* it has no end while it is being worked out, nor if the run is too long for that */

    Arena *arena;
    Machine *machine;
    World *world;
    ARRAY(PathStep) steps;
    const Program *program;  /* NULL with nothing left to do */
    int first_lit, last_lit; /* lines */
    int lit_below;           /* the depth of the outermost open call from those lines */
    long long actions;
    bool lit;
    double deadline;
} Preview;

/* Others may read these fields, and use the box and the App by their own functions. */
typedef struct {
    TextBox *box;
    App app;
    Lesson *lesson; /* its open tab is the world; or NULL, and then this is: */
    OwnWorld *own;
    const ProgramLanguage *language;

    Tree *tree;                /* of the text that the App has; NULL after errors, and for C */
    long long shown_revision;  /* of that text */
    long long revision_to_run; /* the text for which Play or Check was pressed: no other C is run */
    Preview preview;
    int previewed_line; /* 0 to have the preview made afresh */
} LiveRun;

/* It takes over the box, and must not move. The host gets the App's commands that are a host's. */
void live_run_open(LiveRun *run, Arena *arena, TextBox *box, Lesson *lesson, OwnWorld *own, RunOptions options,
                   Handler host);
void live_run_close(LiveRun *run);

/* Follows the text, and lets time pass. Returns how many seconds may pass before the next call. */
double live_run_tick(LiveRun *run, double seconds, bool with_preview);

/* As app_listen(), with the preview in the scene. */
Scene live_run_listen(LiveRun *run, Ui *ui);

/* Gives the palette a level's cards. The names on them are in the language that the messages have now. */
void live_run_offer_cards(LiveRun *run);
void live_run_draw_palette(LiveRun *run, Ui *ui, Rect rect);

/* Its code is in the tongue of the program. */
Prose live_run_prose(const LiveRun *run, Arena *arena, const char *text);

/* Puts the cursor where a pupil will want to write first, in a text that has such a place. */
void live_run_go_to_start(LiveRun *run);

/* False from a change of the text until the next tick. */
bool live_run_is_current(const LiveRun *run);

/* Starts again from the text and the world as they are now. */
void live_run_restart(LiveRun *run);

/* For when the pupil asks for a run. If the text has errors or is empty, it says so and returns false. */
bool live_run_prepare(LiveRun *run);

/* Compiles the text into a setup of the caller's. The tree is NULL after errors, and for C. */
Tree *live_run_compile(LiveRun *run, Setup *setup, bool watched);

/* The world at the start of a run, with any edits; NULL if it cannot be read. */
const World *live_run_world(const LiveRun *run);

/* From 1. */
int live_run_cursor_line(const LiveRun *run);

#endif
