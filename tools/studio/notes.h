/* A text file of "key: value" lines, for settings and progress.
 *
 * A change reads the file again and replaces one line. So what another window wrote meanwhile stays, and so do the
 * lines that this release does not know. Nothing in the file is an error. */
#ifndef NOTES_H
#define NOTES_H

#include "runtime/text/source.h"

typedef struct {
    Arena *arena;
    const char *path;
    const Source *source; /* NULL if the file is there, and cannot be read */
    unsigned long long stamp;
} Notes;

/* Drops what they held before. The file need not exist. */
void notes_open(Notes *notes, const char *path);
void notes_close(Notes *notes);

/* Returns whether the file has changed, and has been read again. */
bool notes_refresh(Notes *notes);

/* NULL for a key that is not there. */
const char *notes_get(const Notes *notes, Arena *arena, const char *key);
int notes_number(const Notes *notes, const char *key, int otherwise);

/* These make the file's folder too. The cause of failure is in errno; the notes then hold the change all the same. */
bool notes_set(Notes *notes, const char *key, const char *value);
bool notes_set_number(Notes *notes, const char *key, int number);

#endif
