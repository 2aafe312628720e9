/* The user's folders, and the order of names in the user's language. */
#include "tools/os/user.h"
#include "runtime/os/windows/win32.h"

#include <initguid.h>
#include <knownfolders.h>
#include <shlobj.h>
#include <stdlib.h>

const char *user_folder_from_variable(Arena *arena, const char *name)
{
    const wchar_t *value = _wgetenv(wide_text(arena, name));
    return value && *value ? utf8_text(arena, value) : NULL;
}

/* A school may have moved it to a server, which is not asked here. */
static const char *known_folder(Arena *arena, const KNOWNFOLDERID *id)
{
    wchar_t *wide = NULL;
    const char *path =
        SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, NULL, &wide)) ? utf8_text(arena, wide) : ".";
    CoTaskMemFree(wide);
    return path;
}

const char *user_folder_for_work(Arena *arena)
{
    return known_folder(arena, &FOLDERID_Documents);
}

const char *user_folder_for_settings(Arena *arena)
{
    return known_folder(arena, &FOLDERID_RoamingAppData);
}

UserFolders user_folders(Arena *arena)
{
    /* Else a look at an empty card reader brings up a box that asks for a disk. */
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    UserFolders places = {0};
    ARRAY_PUSH(arena, places, (UserFolder){FOLDER_DESKTOP, known_folder(arena, &FOLDERID_Desktop)});
    ARRAY_PUSH(arena, places, (UserFolder){FOLDER_DOCUMENTS, known_folder(arena, &FOLDERID_Documents)});
    ARRAY_PUSH(arena, places, (UserFolder){FOLDER_DOWNLOADS, known_folder(arena, &FOLDERID_Downloads)});
    DWORD drives = GetLogicalDrives();
    for (int letter = 'C'; letter <= 'Z'; letter++)
        if (drives >> (letter - 'A') & 1)
            ARRAY_PUSH(arena, places, (UserFolder){FOLDER_DRIVE, arena_printf(arena, "%c:\\", letter)});
    return places;
}

/* A sort key is bytes that end in a NUL, whatever the type of the argument says. */
const char *collation_key(Arena *arena, const char *name)
{
    const wchar_t *wide = wide_text(arena, name);
    int size = LCMapStringEx(LOCALE_NAME_USER_DEFAULT, LCMAP_SORTKEY, wide, -1, NULL, 0, NULL, NULL, 0);
    void *key = arena_alloc(arena, (size_t)size + 1);
    LCMapStringEx(LOCALE_NAME_USER_DEFAULT, LCMAP_SORTKEY, wide, -1, key, size, NULL, NULL, 0);
    return key;
}
