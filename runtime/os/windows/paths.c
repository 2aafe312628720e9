/* Paths as text, and the names in a folder. */
#include "runtime/base/words.h"
#include "runtime/os/windows/win32.h"

#include <stdlib.h>
#include <string.h>

static const char LONG_FORM[] = "\\\\?\\", LONG_SHARE[] = "\\\\?\\UNC\\";

wchar_t *wide_path(Arena *arena, const char *path)
{
    wchar_t *typed = wide_text(arena, path);
    DWORD count = GetFullPathNameW(typed, 0, NULL, NULL);
    wchar_t *whole = ARENA_NEW(arena, wchar_t, count + 1);
    if (count == 0 || GetFullPathNameW(typed, count, whole, NULL) == 0)
        return typed; /* which Windows will then refuse, with the cause */
    const char *text = utf8_text(arena, whole);
    if (starts_with(text, LONG_FORM) || is_device(whole))
        return whole;
    bool on_share = starts_with(text, "\\\\");
    return wide_text(arena, arena_printf(arena, "%s%s", on_share ? LONG_SHARE : LONG_FORM, text + (on_share ? 2 : 0)));
}

bool is_device(const wchar_t *path)
{
    return wcsncmp(path, L"\\\\.\\", 4) == 0;
}

char *utf8_path(Arena *arena, const wchar_t *path)
{
    char *text = utf8_text(arena, path);
    if (starts_with(text, LONG_SHARE))
        return arena_printf(arena, "\\\\%s", text + strlen(LONG_SHARE));
    char *rest = text + (starts_with(text, LONG_FORM) ? strlen(LONG_FORM) : 0);
    return *rest && rest[1] == ':' ? rest : text;
}

char *join_path(Arena *arena, const char *folder, const char *name)
{
    const char *slash = strchr(folder, '\\') ? "\\" : "/";
    return arena_printf(arena, "%s%s%s", folder, *file_base_name(folder) ? slash : "", name);
}

const char *file_base_name(const char *path)
{
    bool has_drive = *path && path[1] == ':';
    const char *name = has_drive ? path + 2 : path;
    for (const char *slash; (slash = strpbrk(name, "/\\"));)
        name = slash + 1;
    return name;
}

static wchar_t *wide_start(Arena *arena, const char *path, size_t length)
{
    char *start = arena_copy(arena, path, strnlen(path, length));
    for (char *slash = start; (slash = strchr(slash, '/'));)
        *slash = '\\';
    return wide_text(arena, start);
}

bool file_names_match(const char *one, const char *other, size_t length)
{
    Arena *arena = arena_new();
    int order = CompareStringOrdinal(wide_start(arena, one, length), -1, wide_start(arena, other, length), -1, TRUE);
    arena_free(arena);
    return order == CSTR_EQUAL;
}

bool list_names(Arena *arena, const char *folder, Paths *names)
{
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide_path(arena, join_path(arena, folder, "*")), &entry);
    if (search == INVALID_HANDLE_VALUE) /* The top of an empty drive lacks even ".". */
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_with_last_error();
    do
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            ARRAY_PUSH(arena, *names, utf8_text(arena, entry.cFileName));
    while (FindNextFileW(search, &entry));
    bool complete = GetLastError() == ERROR_NO_MORE_FILES || fail_with_last_error();
    FindClose(search);
    file_sort_names(names);
    return complete;
}
