#include "compiler/os/folder.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_list(Arena *arena, const char *folder, Paths *paths)
{
    struct dirent **entries = NULL;
    int count = scandir(*folder ? folder : ".", &entries, NULL, NULL);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            ARRAY_PUSH(arena, *paths, arena_printf(arena, "%s%s%s", folder, *file_base_name(folder) ? "/" : "", name));
        free(entries[i]);
    }
    free(entries);
    file_sort_names(paths);
    return count >= 0;
}

bool folder_make_one(const char *folder)
{
    return mkdir(folder, 0777) == 0;
}

bool file_remove(const char *path)
{
    return unlink(path) == 0;
}
