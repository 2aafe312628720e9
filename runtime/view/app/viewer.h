/* The plain window's screen: an App on files, which it loads again when they change. */
#ifndef VIEWER_H
#define VIEWER_H

#include "runtime/view/app/world_saving.h"

/* Its own commands, which follow the App's. */
enum { VIEWER_CLOSE = DO_EDIT_PROGRAM + 1, VIEWER_SAVE_AND_CLOSE, VIEWER_DISCARD_AND_CLOSE, VIEWER_KEEP_EDITING };

typedef struct {
    Ui ui;
    App app;
    Arena *arena;
    Loader *loader; /* NULL with no program */
    RunOptions options;
    WorldFile world;
    ARRAY(WatchedFile) others; /* the program and the goals */
    bool asks_to_save;
    bool hands_over; /* it is closing so that the program can be edited */
} Viewer;

/* Takes over the setup. With no loader there is only the world, to edit. */
void viewer_open(Viewer *viewer, Setup *setup, Loader *loader, const RunOptions *options);
void viewer_do(Viewer *viewer, int command, int value);

/* Prints the result, frees everything and returns the exit status. */
int viewer_close(Viewer *viewer);

/* All three, in the window. */
int viewer_run(Setup *setup, Loader *loader, const RunOptions *options);

#endif
