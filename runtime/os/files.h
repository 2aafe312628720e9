/* Whole files, read and written. A function that fails leaves the cause in errno. */
#ifndef FILES_H
#define FILES_H

#include "runtime/base/base.h"

typedef Texts Paths;

/* A value of errno of our own: Windows' Controlled Folder Access has refused a change. */
enum { FOLDER_IS_PROTECTED = 10000 };

/* Reads a file, or standard input for "-", with a NUL after it. More than most bytes is EFBIG. */
char *file_read(Arena *arena, const char *path, size_t most, size_t *size);

/* The same, up to the size of the largest zip. It has no start after a failure. */
Bytes read_bytes(Arena *arena, const char *path);

bool file_exists(const char *path);

/* Of what a link leads to. A pipe or a device is special; a broken link is unreachable. */
typedef enum { FILE_UNREACHABLE, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;
FileKind file_kind(const char *path);

/* The absolute path, with every link followed; or NULL. */
const char *file_real_path(Arena *arena, const char *path);

/* True if both paths lead to one regular file. */
bool file_same(const char *one, const char *other);

/* Changes whenever the file is saved, in place or by renaming. 0 while there is no such file. */
unsigned long long file_stamp(const char *path);

/* When it was last saved, in nanoseconds since 1970. 0 if there is no such file. */
unsigned long long file_time(const char *path);

/* For a copy, which is as old as what it was made from. Some disks refuse, and that is no failure. */
void file_set_time(const char *path, unsigned long long time);

const char *file_base_name(const char *path);

static inline bool file_is_hidden(const char *path)
{
    return *file_base_name(path) == '.';
}

/* All that comes before the base name: "class/" of "class/eva.txt", and "" of "eva.txt". */
static inline const char *file_folder_prefix(Arena *arena, const char *path)
{
    return arena_copy(arena, path, (size_t)(file_base_name(path) - path));
}

/* The same as a path that the system takes: "class/." and ".". */
static inline const char *file_folder(Arena *arena, const char *path)
{
    return arena_printf(arena, "%s.", file_folder_prefix(arena, path));
}

/* Whether the system takes the first so many bytes of two paths for the same, as Windows does in any letter case. */
bool file_names_match(const char *one, const char *other, size_t length);

/* For sorting, with 2 before 10, and the same on every system. */
int file_compare_names(const void *first, const void *second);

/* In any letter case. */
bool file_has_ending(const char *path, const char *ending);

/* A row of paths to choose from: "maze.karel", "maze-2.karel", "maze-3.karel"... */
typedef struct {
    const char *stem;      /* with its folder */
    const char *numbering; /* a format, such as "-%d" or " (%d)" */
    const char *ending;
    int first; /* the number to start from. With 0 the name is tried bare, and then with 2 */

    /* For a name that needs more than that nothing has it, or less. Else NULL. */
    bool (*is_free)(void *context, const char *path);
    void *context;
} NumberedNames;

/* The first of them that is free. A broken link would lead elsewhere, so its name is taken. */
const char *file_free_name(Arena *arena, NumberedNames names);

/* Where the bytes that are saved under a path end up. */
typedef struct {
    const char *path; /* with its links followed, even to a file that does not exist yet */
    int descriptor;   /* for "-", /dev/stdout and the like, which are written as they were opened; else -1 */
    bool in_place;    /* a device or a pipe */
    bool holds_data;  /* which saving would replace */
} Destination;

/* Fails where saving is sure to. */
bool file_find_destination(Arena *arena, const char *path, Destination *destination);

/* For a user's file. Replaces it in one move that is safe from a power cut, or leaves it as it was. A link keeps
 * pointing at it. Ctrl-C ends the wait for a pipe's reader, with EINTR. */
bool file_save(const char *path, const void *bytes, size_t size, bool executable);

/* Writes a file that must be new, or fails with EEXIST. It renames, lists and reads nothing, which a folder for handing
 * in may forbid. */
bool file_create(const char *path, const void *bytes, size_t size);

/* For a temporary file: as file_save(), without the wait for the disk. */
bool file_write(const char *path, const void *bytes, size_t size, bool executable);

/* Fills an empty list with the path of everything in a folder, with 2 before 10. "" is the current folder. The cause
 * of failure is in errno. */
bool folder_list(Arena *arena, const char *folder, Paths *paths);

Paths paths_copy(Arena *arena, Paths paths);

/* Whether the path is the folder, or lies anywhere inside it. Both come from file_real_path(). */
bool folder_holds(const char *folder, const char *path);

/* Of a name in a folder, which is "" for the current one. */
char *folder_path(Arena *arena, const char *folder, const char *name);

/* The folder that a path names before its last part; NULL for a bare name, or the top of a drive. */
const char *folder_parent(Arena *arena, const char *path);

/* Makes it, with the folders above it, unless it is there. These four leave the cause of failure in errno. */
bool folder_make(const char *folder);

/* The same for one folder, which must be new. */
bool folder_make_one(const char *folder);

/* The new name must be free. */
bool folder_rename(const char *folder, const char *new_path);

bool file_remove(const char *path);

/* Waits until no other karelc on this computer has that folder locked, and locks it until the arena is freed. After a
 * few seconds, or where the system has no such lock, it goes on without. */
enum { FOLDER_LOCK_MILLISECONDS = 3000 };
void folder_lock(Arena *arena, const char *folder);

#endif
