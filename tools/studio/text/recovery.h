/* Copies of unsaved text, which outlast a kill or a power cut. Each window has a copy of its own, in a folder kept for
 * them. Its name starts with a hash of the file's path, and a few lines of keys come before the text. The encoding that
 * was chosen for a file is noted in the same folders. */
#ifndef RECOVERY_H
#define RECOVERY_H

#include "runtime/os/files.h"

typedef struct {
    const char *path;        /* of the copy */
    const char *file;        /* only for people who look for lost work */
    const char *encoding;    /* in which the file was read, or NULL for the usual one */
    unsigned long long base; /* the text_hash() of what the file held when the typing began */
    int cursor;
    const char *text;
} RecoveryCopy;
typedef ARRAY(RecoveryCopy) RecoveryCopies;

/* One that no other window has. */
const char *recovery_new_path(Arena *arena, const char *folder, const char *file);

/* The newest first. */
RecoveryCopies recovery_find(Arena *arena, Paths folders, const char *file);

/* The cause of failure is in errno. */
bool recovery_write(const RecoveryCopy *copy);

/* The second returns NULL if none was noted. */
void recovery_note_encoding(Paths folders, const char *file, const char *encoding);
const char *recovery_noted_encoding(Arena *arena, Paths folders, const char *file);

#endif
