/* A text file of "key: value" lines, for settings and progress.
 *
 * A change reads the file again and replaces one line. So what another window wrote meanwhile stays, and so do the
 * lines that this release does not know. Nothing in the file is an error. A change that cannot be saved is held, and
 * goes with the next save. */
#ifndef NOTES_H
#define NOTES_H

#include "runtime/os/files.h"
#include "runtime/text/text.h"

typedef struct {
    const char *key, *value;
} NoteChange;
typedef ARRAY(NoteChange) NoteChanges;

typedef struct {
    Arena *arena;
    const char *path;
    const Source *source; /* NULL if the file is there, and cannot be read */
    unsigned long long stamp;
    NoteChanges unsaved;
} Notes;

/* Drops what they held before. The file need not exist. */
void notes_open(Notes *notes, const char *path);
void notes_close(Notes *notes);

/* Returns whether the file has changed, and has been read again. */
bool notes_refresh(Notes *notes);

/* NULL for a key that is not there. */
const char *notes_get(const Notes *notes, Arena *arena, const char *key);
int notes_number(const Notes *notes, const char *key, int otherwise);

/* It makes the file's folder too. The cause of failure is in errno. */
bool notes_save(Notes *notes);

/* These change a line, and save. */
bool notes_set(Notes *notes, const char *key, const char *value);
bool notes_set_number(Notes *notes, const char *key, int number);

/* The lines that have a value. */
NoteChanges notes_of_text(Arena *arena, const Source *source);

/* Takes each line that is missing here, or has more stars or a better score. It does not save. */
void notes_join(Notes *notes, NoteChanges lines);

#endif
