#include "runtime/os/folder.h"

#include "runtime/os/windows/win32.h"

char *folder_path(Arena *arena, const char *folder, const char *name)
{
    return join_path(arena, folder, name);
}

bool folder_list(Arena *arena, const char *folder, Paths *paths)
{
    Paths names = {0};
    bool listed = list_names(arena, folder, &names);
    ARRAY_EACH (const char *, name, names)
        ARRAY_PUSH(arena, *paths, join_path(arena, folder, *name));
    return listed;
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
