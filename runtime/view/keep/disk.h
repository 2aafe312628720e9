/* What a kept file has on the disk: the versions of the file, the recovery copies, and a visit to both. */
#ifndef DISK_H
#define DISK_H

#include "runtime/os/files.h"
#include "runtime/text/text.h"

/* Tells texts apart. It is never 0. */
unsigned long long text_hash(const char *text);

/* A text file as it was at one moment. */
typedef struct {
    Arena *arena; /* which holds it */
    unsigned long long stamp;
    Bytes bytes;
    const Source *source;    /* NULL if there is no such file, or there is an error */
    unsigned long long hash; /* of that, or 0 */
    const char *error;       /* why it cannot be read */
} FileVersion;

/* The path may be NULL, for no file, and so may the encoding, as for source_load(). */
FileVersion *version_read(const char *path, const char *encoding);
void version_free(FileVersion *version);

/* The same bytes in another encoding, or NULL if they are no text in it. */
const Source *version_decode(const FileVersion *version, Arena *arena, const char *path, const char *encoding);

/* Makes that the version's text, if there is one. */
bool version_decode_as(FileVersion *version, const char *path, const char *encoding);

/* Saves a text in its own encoding. Lines that the old version has keep their ends, and the others get the text's.
 * The cause of failure is in errno. */
bool version_save(const char *path, const Source *text, const FileVersion *old);

/* The first character that the text's encoding lacks; it has no start if there is none. */
Span version_lacking(const Source *text);

/* Unsaved work, which outlasts a kill or a power cut. Each window has a copy of its own, in a folder kept for them. Its
 * name starts with a hash of the file's path, and a few lines of keys come before the text. */
typedef struct {
    const char *path;        /* of the copy */
    const char *file;        /* only for people who look for lost work */
    const char *encoding;    /* in which the file was read, or NULL for the usual one */
    unsigned long long base; /* the text_hash() of what the file held when the work began */
    int cursor;
    const char *text;
} RecoveryCopy;
typedef ARRAY(RecoveryCopy) RecoveryCopies;

/* One that no other window has. */
const char *recovery_new_path(Arena *arena, const char *folder, const char *file);

/* The newest first. */
RecoveryCopies recovery_find(Arena *arena, Paths folders, const char *file);

/* Where the encoding that was chosen for a file is noted, among the copies. */
const char *recovery_encoding_path(Arena *arena, const char *folder, const char *file);

/* Looks whether the file has changed, saves it if that is wanted, and keeps the recovery copy equal to unsaved work. It
 * touches nothing but its own fields, so it can be made on any thread. */
typedef struct {
    Arena *arena;
    const char *path, *encoding;
    const FileVersion *known;
    const Source *to_save;    /* or NULL. It is not saved over a text other than the known one */
    bool is_asked_for;        /* by the user, who waits to hear how the save went */
    RecoveryCopy copy;        /* written unless the text gets saved; with no text, it is removed */
    Paths copy_paths;         /* it goes to the first that can take it */
    const char *current_copy; /* the one that holds this very text, or NULL. Another window may have taken it away */

    /* What came of it. */
    FileVersion *seen;          /* if the file was read; the taker frees it */
    bool saved, has_copy;       /* the copy may be an old one. The visit sets current_copy too */
    int save_error, copy_error; /* an errno, or 0 */
} Visit;

void visit_make(Visit *visit);

/* A thread that makes one visit at a time. It ends with the arena. */
typedef struct Visitor Visitor;
Visitor *visitor_new(Arena *arena);
void visitor_start(Visitor *visitor, Visit *visit);
bool visitor_is_done(Visitor *visitor);
void visitor_wait(Visitor *visitor);

#endif
