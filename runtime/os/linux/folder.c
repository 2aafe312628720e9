#include "runtime/os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

char *folder_path(Arena *arena, const char *folder, const char *name)
{
    return arena_printf(arena, "%s%s%s", folder, *file_base_name(folder) ? "/" : "", name);
}

bool folder_list(Arena *arena, const char *folder, Paths *paths)
{
    struct dirent **entries = NULL;
    int count = scandir(*folder ? folder : ".", &entries, NULL, NULL);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            ARRAY_PUSH(arena, *paths, folder_path(arena, folder, name));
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

bool folder_rename(const char *folder, const char *new_path)
{
    return rename(folder, new_path) == 0;
}

bool file_remove(const char *path)
{
    return unlink(path) == 0;
}

static void unlock(void *file)
{
    flock(*(int *)file, LOCK_UN); /* A process that is just being started may share it. */
    close(*(int *)file);
}

void folder_lock(Arena *arena, const char *folder)
{
    int *file = ARENA_NEW(arena, int, 1);
    *file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*file < 0)
        return;
    arena_defer(arena, unlock, file);
    for (int waited = 0; waited < FOLDER_LOCK_MILLISECONDS; waited++) {
        if (flock(*file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return;
        poll(NULL, 0, 1);
    }
}
