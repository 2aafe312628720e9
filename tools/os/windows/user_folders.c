#include "tools/os/user_folders.h"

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
