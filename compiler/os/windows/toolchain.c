#include "compiler/os/toolchain.h"

#include "runtime/os/windows/win32.h"

const Toolchain toolchain = {
    .executable_ending = ".exe",
    .compilers = (const char *const[]){"gcc", NULL},
};

static void go_back(void *folder)
{
    SetCurrentDirectoryW(folder);
}

/* Libraries read a path in the old code page, which may lack letters of the user's name. */
const char *path_for_libraries(Arena *arena, const char *folder, const char *name)
{
    DWORD length = GetCurrentDirectoryW(0, NULL);
    wchar_t *before = ARENA_NEW(arena, wchar_t, length);
    if (!GetCurrentDirectoryW(length, before) || !SetCurrentDirectoryW(wide_text(arena, folder)))
        return join_path(arena, folder, name);
    arena_defer(arena, go_back, before);
    return name;
}
