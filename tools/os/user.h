/* The user's folders, and the order of names in the user's language. */
#ifndef USER_H
#define USER_H

#include "runtime/base/base.h"

/* The folders that a user knows by name. */

typedef enum { FOLDER_HOME, FOLDER_DESKTOP, FOLDER_DOCUMENTS, FOLDER_DOWNLOADS, FOLDER_DRIVE } UserFolderKind;

typedef struct {
    UserFolderKind kind;
    const char *path;
} UserFolder;

typedef ARRAY(UserFolder) UserFolders;

/* Those that exist, then the drives and the USB sticks. No drive is woken for this. */
UserFolders user_folders(Arena *arena);

/* Where the user's own files go, and where programs keep their settings. Neither need exist. */
const char *user_folder_for_work(Arena *arena);
const char *user_folder_for_settings(Arena *arena);

/* An environment variable that names a folder, or NULL. */
const char *user_folder_from_variable(Arena *arena, const char *name);

/* The order in which the user's system lists names. */

/* Keys that strcmp puts in that order. NULL where the system has none but that of the bytes. */
const char *collation_key(Arena *arena, const char *name);

#endif
