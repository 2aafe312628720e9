#ifndef FOLDER_H
#define FOLDER_H

#include "runtime/os/files.h"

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
