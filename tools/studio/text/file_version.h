/* A text file as it was at one moment, and the writing of its next version. */
#ifndef FILE_VERSION_H
#define FILE_VERSION_H

#include "runtime/base/stream.h"
#include "runtime/text/source.h"

typedef struct {
    Arena *arena; /* which holds it */
    unsigned long long stamp;
    Bytes bytes;
    const Source *source; /* NULL if there is no such file, or there is an error */
    const char *error;    /* why it cannot be read */
} FileVersion;

/* The encoding may be NULL, as for source_load(). */
FileVersion *version_read(const char *path, const char *encoding);
void version_free(FileVersion *version);

/* The same bytes in another encoding, or NULL if they are no text in it. */
const Source *version_decode(const FileVersion *version, Arena *arena, const char *path, const char *encoding);

/* Saves a text in its own encoding. Lines that the old version has keep their ends, and the others get the text's.
 * The cause of failure is in errno. */
bool version_save(const char *path, const Source *text, const FileVersion *old);

/* The first character that the text's encoding lacks; it has no start if there is none. */
Span version_lacking(const Source *text);

/* Tells texts apart. It is never 0. */
unsigned long long text_hash(const char *text);

#endif
