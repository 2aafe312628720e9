/* Watches a file, and saves the App's edited world: in its own file where that can take it, and else in a new one. */
#ifndef WORLD_SAVING_H
#define WORLD_SAVING_H

#include "runtime/view/app/app.h"

typedef struct {
    const char *path;                     /* or NULL */
    unsigned long long loaded, last_seen; /* its stamps */
} WatchedFile;

/* Call it again and again. True once another program has finished saving the file. */
bool watched_file_was_saved(WatchedFile *file);

typedef struct {
    WatchedFile file;
    const char *program;  /* the path of the program's file, or NULL */
    const char *encoding; /* as in the options */
    bool changed_outside; /* it was loaded again while there were unsaved edits */
    Arena *arena;         /* for the path of a new file */
} WorldFile;

/* The App's notice says how it went. A file that has changed outside is replaced only at the second asking. */
bool app_save_world(App *app, WorldFile *world);

#endif
