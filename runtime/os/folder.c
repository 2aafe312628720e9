/* The part of folder.h that is the same everywhere. */
#include "runtime/os/folder.h"

#include <errno.h>
#include <string.h>

Paths paths_copy(Arena *arena, Paths paths)
{
    Paths copy = {0};
    ARRAY_EACH (const char *, path, paths)
        ARRAY_PUSH(arena, copy, arena_text(arena, *path));
    return copy;
}

bool folder_holds(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    if (!file_names_match(folder, path, length))
        return false;
    const char after[] = {path[length], '\0'};
    return !*file_base_name(folder) || !*file_base_name(after);
}

const char *folder_parent(Arena *arena, const char *path)
{
    const char *name = file_base_name(path);
    if (name == path || !*name)
        return NULL;
    const char *without_slash = arena_copy(arena, path, (size_t)(name - path - 1));
    return *file_base_name(without_slash) ? without_slash : arena_copy(arena, path, (size_t)(name - path));
}

bool folder_make(const char *folder)
{
    if (!*folder || file_kind(folder) == FILE_FOLDER)
        return true;
    Arena *arena = arena_new();
    const char *above =
        arena_copy(arena, folder, (size_t)(file_base_name(folder) - folder - (file_base_name(folder) > folder)));
    bool made = folder_make(above) && folder_make_one(folder);
    int cause = errno;
    made = made || file_kind(folder) == FILE_FOLDER; /* Another window may have been quicker. */
    arena_free(arena);
    errno = cause;
    return made;
}
