#include "runtime/os/files_parts.h"
#include "runtime/os/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static long long read_some(void *file, char *bytes, size_t size)
{
    return read(*(int *)file, bytes, size);
}

char *file_read(Arena *arena, const char *path, size_t most, size_t *size)
{
    int file = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    char *bytes = read_all(arena, read_some, &file, most, size);
    close(file);
    return bytes;
}

FileKind file_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return FILE_UNREACHABLE;
    if (S_ISDIR(status.st_mode))
        return FILE_FOLDER;
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_SPECIAL;
}

const char *file_real_path(Arena *arena, const char *path)
{
    char *real = realpath(path, NULL);
    return real ? arena_adopt(arena, real) : NULL;
}

bool file_same(const char *one, const char *other)
{
    struct stat a;
    struct stat b;
    bool found = strcmp(one, "-") == 0 ? fstat(STDIN_FILENO, &a) == 0 : stat(one, &a) == 0;
    return found && stat(other, &b) == 0 && S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static unsigned long long time_of(const struct stat *status)
{
    return (unsigned long long)status->st_mtim.tv_sec * 1000000000 + (unsigned long long)status->st_mtim.tv_nsec;
}

unsigned long long file_stamp(const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    return (time_of(&status) ^ (unsigned long long)status.st_size << 40) * 31 + status.st_ino;
}

unsigned long long file_time(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? time_of(&status) : 0;
}

void file_set_time(const char *path, unsigned long long time)
{
    struct timespec moment = {(time_t)(time / 1000000000), (long)(time % 1000000000)};
    utimensat(AT_FDCWD, path, (struct timespec[]){moment, moment}, 0);
}

const char *file_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool file_names_match(const char *one, const char *other, size_t length)
{
    return strncmp(one, other, length) == 0;
}

/* Writing whole files. */

enum { MOST_LINKS = 40, WAIT_MILLISECONDS = 50 };

/* The number in a path like /dev/fd/1, or -1. */
static int descriptor_named(Arena *arena, const char *real_folder, const char *name)
{
    const char *descriptors = file_real_path(arena, "/dev/fd");
    char *end = NULL;
    int number = (int)strtol(name, &end, 10);
    if (!descriptors || strcmp(real_folder, descriptors) != 0)
        return -1;
    return end > name && !*end ? number : -1;
}

/* realpath would refuse a link whose file is yet to be written, and would follow /dev/stdout to the shell's file. */
static bool follow_links(Arena *arena, const char *path, Destination *destination)
{
    for (int links = 0; links < MOST_LINKS; links++) {
        const char *folder = file_real_path(arena, file_folder(arena, path));
        if (!folder)
            return false;
        destination->path = arena_printf(arena, "%s/%s", folder, file_base_name(path));
        destination->descriptor = descriptor_named(arena, folder, file_base_name(path));
        char link[PATH_MAX] = "";
        if (destination->descriptor >= 0 || readlink(destination->path, link, sizeof link - 1) < 0)
            return true;
        path = *link == '/' ? arena_text(arena, link) : arena_printf(arena, "%s/%s", folder, link);
    }
    errno = ELOOP;
    return false;
}

bool file_find_destination(Arena *arena, const char *path, Destination *destination)
{
    *destination = (Destination){.path = path, .descriptor = STDOUT_FILENO};
    if (strcmp(path, "-") == 0)
        return true;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if ((!exists && errno != ENOENT) || !follow_links(arena, path, destination))
        return false;
    if (destination->descriptor >= 0)
        return fcntl(destination->descriptor, F_GETFD) >= 0;
    if (file_kind(destination->path) == FILE_FOLDER) {
        errno = EISDIR;
        return false;
    }
    destination->in_place = exists && !S_ISREG(status.st_mode);
    destination->holds_data = exists && (S_ISREG(status.st_mode) ? status.st_size > 0 : S_ISBLK(status.st_mode));
    if (exists && access(path, W_OK) != 0)
        return false;
    return destination->in_place || access(file_folder(arena, destination->path), W_OK) == 0;
}

static bool may_wait_longer(void)
{
    errno = EINTR;
    return !system_interrupted();
}

/* A pipe makes its writer wait. The waits are short and repeated, because a caught Ctrl-C does not end a long one. */
static int open_in_place(const char *path)
{
    struct stat status;
    bool is_pipe = stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
    for (;;) {
        int file = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
        if (file >= 0 || errno != ENXIO || !is_pipe || !may_wait_longer())
            return file;
        poll(NULL, 0, WAIT_MILLISECONDS);
    }
}

static bool write_all(int file, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EAGAIN ||
                   (poll(&(struct pollfd){file, POLLOUT, 0}, 1, WAIT_MILLISECONDS) <= 0 && !may_wait_longer())) {
            return false;
        }
    }
    return true;
}

/* Closing can be the first news of a full disk, but must not hide an earlier cause. */
static bool close_after(int file, bool done)
{
    int cause = errno;
    bool closed = close(file) == 0;
    if (!done)
        errno = cause;
    return done && closed;
}

/* Some file systems have no way to do this. */
static bool flush_to_disk(int file)
{
    return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool file_create(const char *path, const void *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    if (close_after(file, write_all(file, bytes, size) && flush_to_disk(file)))
        return true;
    int cause = errno;
    unlink(path);
    errno = cause;
    return false;
}

static int create_beside(Arena *arena, const char *path, mode_t mode, const char **name)
{
    for (int attempt = 0;; attempt++) {
        *name = arena_printf(arena, "%s/.karelc-%d-%d", file_folder(arena, path), (int)getpid(), attempt);
        int file = open(*name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

static bool replace(Arena *arena, const char *path, Contents contents)
{
    struct stat old;
    bool keeps_rights = !contents.executable && stat(path, &old) == 0;
    mode_t new_mode = contents.executable ? 0777 : 0666;
    const char *beside = NULL;
    int file = create_beside(arena, path, keeps_rights ? old.st_mode & 0777 : new_mode, &beside);
    if (file < 0)
        return false;
    if (keeps_rights) /* A network share may refuse, and sets the rights itself. */
        fchmod(file, old.st_mode & 0777);
    bool written = write_all(file, contents.bytes, contents.size) && (!contents.durable || flush_to_disk(file));
    if (!close_after(file, written) || rename(beside, path) != 0) {
        int cause = errno;
        unlink(beside);
        errno = cause;
        return false;
    }
    int folder = contents.durable ? open(file_folder(arena, path), O_RDONLY | O_CLOEXEC) : -1;
    if (folder >= 0) /* The file is whole either way; this makes its new name outlast a power cut too. */
        close_after(folder, flush_to_disk(folder));
    return true;
}

bool write_to_destination(Arena *arena, const Destination *destination, Contents contents)
{
    if (destination->descriptor >= 0)
        return write_all(destination->descriptor, contents.bytes, contents.size);
    if (destination->in_place) {
        int file = open_in_place(destination->path);
        return file >= 0 && close_after(file, write_all(file, contents.bytes, contents.size));
    }
    /* Signals wait, so that Ctrl-C cannot leave the half-written file behind. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    bool done = replace(arena, destination->path, contents);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return done;
}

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
    ARRAY_SORT(*paths, file_compare_names);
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
