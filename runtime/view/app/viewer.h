/* The plain window's screen: an App on files, which it loads again when they change. */
#ifndef VIEWER_H
#define VIEWER_H

#include "runtime/view/app/kept_world.h"

/* Its own commands, which follow the App's. */
enum { VIEWER_CLOSE = DO_EDIT_PROGRAM + 1, VIEWER_DONE, VIEWER_RELOAD };

/* A file that is only read. */
typedef struct {
    const char *path;                     /* or NULL */
    unsigned long long loaded, last_seen; /* its stamps */
} WatchedFile;

typedef struct {
    Ui ui;
    App app;
    Arena *arena;
    Loader *loader; /* NULL with no program */
    RunOptions options;
    KeptWorld *world;
    ARRAY(WatchedFile) others; /* the program and the goals */
    bool hands_over;           /* it is closing so that the program can be edited */
} Viewer;

/* Says where a window finds the folder for recovery copies of its world. Until then it keeps none. */
void viewer_keep_copies_in(const char *(*find_folder)(Arena *arena));

/* Takes over the setup. With no loader there is only the world, to edit. */
void viewer_open(Viewer *viewer, Setup *setup, Loader *loader, const RunOptions *options);
void viewer_do(void *target, int command, int value);

/* Prints the result, frees everything and returns the exit status. */
int viewer_close(Viewer *viewer);

/* All three, in the window. */
int viewer_run(Setup *setup, Loader *loader, const RunOptions *options);

#endif
