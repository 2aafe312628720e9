/* What the chooser of files and folders lists, and how it moves about. It knows nothing of drawing. */
#ifndef BROWSER_H
#define BROWSER_H

#include "runtime/os/files.h"
#include "runtime/text/languages.h"

typedef struct {
    const char *path;
    bool is_folder;
} BrowserEntry;

/* Starts zeroed, but for the endings. */
typedef struct {
    Endings endings; /* of the files to list, besides folders */
    Arena *arena;
    const char *folder;
    const char *parent;          /* NULL at the top of a drive */
    ARRAY(BrowserEntry) entries; /* folders first */
    const char *problem;         /* why the folder cannot be read, or NULL */
} Browser;

void browser_go(Browser *browser, const char *folder);
void browser_close(Browser *browser);

#endif
