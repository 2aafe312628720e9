/* The user's folders, and the order of names in the user's language. */
#include "tools/os/user.h"
#include "runtime/os/files.h"

#include <locale.h>
#include <stdlib.h>

const char *user_folder_from_variable(Arena *arena, const char *name)
{
    const char *value = getenv(name);
    return value && *value ? arena_text(arena, value) : NULL;
}

const char *user_folder_for_work(Arena *arena)
{
    const char *home = user_folder_from_variable(arena, "HOME");
    return home ? home : ".";
}

const char *user_folder_for_settings(Arena *arena)
{
    const char *chosen = user_folder_from_variable(arena, "XDG_CONFIG_HOME");
    return chosen ? chosen : folder_path(arena, user_folder_for_work(arena), ".config");
}

/* The desktop names these folders in the user's language, on lines like XDG_DESKTOP_DIR="$HOME/Plocha". */
static void add_named(Arena *arena, UserFolders *places, const char *list, UserFolderKind kind, const char *key)
{
    const char *opening = arena_printf(arena, "\nXDG_%s_DIR=\"$HOME/", key);
    const char *line = strstr(list, opening);
    if (!line)
        return;
    const char *name = line + strlen(opening);
    const char *path = folder_path(arena, user_folder_for_work(arena), arena_copy(arena, name, strcspn(name, "\"\n")));
    if (*name != '"' && file_kind(path) == FILE_FOLDER)
        ARRAY_PUSH(arena, *places, (UserFolder){kind, path});
}

UserFolders user_folders(Arena *arena)
{
    enum { LONGEST_LIST = 1 << 16 };
    UserFolders places = {0};
    ARRAY_PUSH(arena, places, (UserFolder){FOLDER_HOME, user_folder_for_work(arena)});
    size_t size = 0;
    const char *list =
        file_read(arena, folder_path(arena, user_folder_for_settings(arena), "user-dirs.dirs"), LONGEST_LIST, &size);
    list = arena_printf(arena, "\n%s", list ? list : "");
    add_named(arena, &places, list, FOLDER_DESKTOP, "DESKTOP");
    add_named(arena, &places, list, FOLDER_DOCUMENTS, "DOCUMENTS");
    add_named(arena, &places, list, FOLDER_DOWNLOADS, "DOWNLOAD");
    static const char *const mounts[] = {"/media", "/run/media"};
    const char *user = user_folder_from_variable(arena, "USER");
    for (int i = 0; user && i < COUNT_OF(mounts); i++) {
        Paths sticks = {0};
        folder_list(arena, folder_path(arena, mounts[i], user), &sticks);
        ARRAY_EACH (const char *, stick, sticks)
            ARRAY_PUSH(arena, places, (UserFolder){FOLDER_DRIVE, *stick});
    }
    ARRAY_PUSH(arena, places, (UserFolder){FOLDER_DRIVE, "/"});
    return places;
}

const char *collation_key(Arena *arena, const char *name)
{
    locale_t locale = newlocale(LC_COLLATE_MASK, "", (locale_t)0);
    if (!locale)
        return NULL;
    char *key = NULL;
    if (strcoll_l("a", "B", locale) < 0) { /* The C locales put every capital first. */
        size_t size = strxfrm_l(NULL, name, 0, locale) + 1;
        key = arena_alloc(arena, size);
        strxfrm_l(key, name, size, locale);
    }
    freelocale(locale);
    return key;
}
