/* A page for choosing a file or a folder. */
#ifndef FILE_CHOOSER_H
#define FILE_CHOOSER_H

#include "runtime/text/languages.h"
#include "tools/studio/studio.h"

typedef struct {
    const char *title; /* marked with N_ */
    Endings endings;   /* of the files to offer */
    bool takes_folder;
    const char *start; /* a folder, or NULL for the one round the work folder */
    /* Called once the chooser has closed, unless it was left without a choice. The path lasts only so long. */
    void (*chosen)(void *target, const char *path);
    void *target;
} FileChoice;

void file_chooser_open(Studio *studio, FileChoice choice);

#endif
