#include "compiler/os/toolchain.h"

#include "runtime/os/files.h"
#include "runtime/os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MICROSECONDS_BETWEEN_LOOKS = 2000, OPEN_FOLDERS = 8 };

bool program_is_on_path(Arena *arena, const char *name)
{
    for (const char *const *folder = split_words(arena, getenv("PATH"), ":"); *folder; folder++)
        if (file_kind(folder_path(arena, *folder, name)) == FILE_REGULAR)
            return true;
    return false;
}

bool child_start(Child *child, const char *const *command, const char *folder, const char *log)
{
    size_t count = 0;
    while (environ[count])
        count++;
    Arena *arena = arena_new();
    char **environment = ARENA_NEW(arena, char *, count + 3);
    environment[0] = arena_printf(arena, "TMPDIR=%s", folder);
    environment[1] = "LC_ALL=C";
    for (size_t i = 0, kept = 2; i < count; i++)
        if (!starts_with(environ[i], "TMPDIR=") && !starts_with(environ[i], "LC_ALL="))
            environment[kept++] = environ[i];

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (log)
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
    /* In a group of its own, it can be ended together with the programs that it starts. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int failure = posix_spawnp(&child->id, command[0], &files, &attributes, (char *const *)command, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    arena_free(arena);
    errno = failure;
    return failure == 0;
}

bool child_wait(Child *child, double deadline)
{
    int status = -1;
    while (waitpid(child->id, &status, WNOHANG) == 0) {
        if (system_interrupted())
            kill(-child->id, SIGKILL);
        else if (system_seconds() > deadline)
            return false;
        usleep(MICROSECONDS_BETWEEN_LOOKS);
    }
    child->succeeded = status == 0;
    return true;
}

void process_become(const char *bytes, size_t size, const char *const *arguments)
{
    int file = memfd_create("karel", MFD_CLOEXEC);
    if (file >= 0 && write(file, bytes, size) == (ssize_t)size)
        fexecve(file, (char *const *)arguments, environ);
}

bool scratch_folder_create(Arena *arena, const char **path)
{
    const char *parent = getenv("TMPDIR");
    *path = parent && *parent ? parent : P_tmpdir;
    const char *made = mkdtemp(arena_printf(arena, "%s/karelc-XXXXXX", *path));
    if (made)
        *path = made;
    return made != NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void scratch_folder_remove(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
