/* Saving a file, by the two steps that each system has for it. */
#include "runtime/os/files_parts.h"

#include <errno.h>

static bool write_file(const char *path, Contents contents)
{
    Arena *arena = arena_new();
    Destination destination;
    bool done = file_find_destination(arena, path, &destination) && write_to_destination(arena, &destination, contents);
    int cause = errno;
    arena_free(arena);
    errno = cause;
    return done;
}

bool file_save(const char *path, const void *bytes, size_t size, bool executable)
{
    return write_file(path, (Contents){bytes, size, executable, .durable = true});
}

bool file_write(const char *path, const void *bytes, size_t size, bool executable)
{
    return write_file(path, (Contents){bytes, size, executable, .durable = false});
}
