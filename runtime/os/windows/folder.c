#include "runtime/os/folder.h"

#include "runtime/os/windows/win32.h"

#include <string.h>

/* With the kind of slash that the folder was written with. */
char *folder_path(Arena *arena, const char *folder, const char *name)
{
    const char *slash = strchr(folder, '\\') ? "\\" : "/";
    return arena_printf(arena, "%s%s%s", folder, *file_base_name(folder) ? slash : "", name);
}

bool folder_list(Arena *arena, const char *folder, Paths *paths)
{
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide_path(arena, folder_path(arena, folder, "*")), &entry);
    if (search == INVALID_HANDLE_VALUE) /* The top of an empty drive lacks even ".". */
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_with_last_error();
    do
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            ARRAY_PUSH(arena, *paths, folder_path(arena, folder, utf8_text(arena, entry.cFileName)));
    while (FindNextFileW(search, &entry));
    bool complete = GetLastError() == ERROR_NO_MORE_FILES || fail_with_last_error();
    FindClose(search);
    file_sort_names(paths);
    return complete;
}

bool folder_make_one(const char *folder)
{
    Arena *arena = arena_new();
    bool made = CreateDirectoryW(wide_path(arena, folder), NULL) || fail_to_create();
    arena_free(arena);
    return made;
}

bool folder_rename(const char *folder, const char *new_path)
{
    Arena *arena = arena_new();
    bool renamed = MoveFileW(wide_path(arena, folder), wide_path(arena, new_path)) || fail_with_last_error();
    arena_free(arena);
    return renamed;
}

bool file_remove(const char *path)
{
    Arena *arena = arena_new();
    bool removed = DeleteFileW(wide_path(arena, path)) || fail_with_last_error();
    arena_free(arena);
    return removed;
}

static void unlock(void *mutex)
{
    ReleaseMutex(mutex);
    CloseHandle(mutex);
}

/* Windows cannot lock a folder, so one mutex stands for them all. */
void folder_lock(Arena *arena, const char *folder)
{
    (void)folder;
    HANDLE mutex = CreateMutexW(NULL, FALSE, L"Local\\karelc saves a file");
    if (!mutex)
        return;
    WaitForSingleObject(mutex, FOLDER_LOCK_MILLISECONDS);
    arena_defer(arena, unlock, mutex);
}
