/* Saving a file, by the two steps that each system has for it, and finding a name for a new one. */
#include "runtime/os/files_parts.h"

#include <errno.h>
#include <string.h>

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

static bool is_unused(void *arena, const char *path)
{
    Destination destination;
    if (file_exists(path))
        return false;
    bool leads_somewhere = file_find_destination(arena, path, &destination);
    return !leads_somewhere || strcmp(file_base_name(destination.path), file_base_name(path)) == 0;
}

const char *file_free_name(Arena *arena, NumberedNames names)
{
    for (int number = names.first;; number = number ? number + 1 : 2) {
        const char *numbering = number ? arena_printf(arena, names.numbering, number) : "";
        const char *path = arena_printf(arena, "%s%s%s", names.stem, numbering, names.ending);
        if (names.is_free ? names.is_free(names.context, path) : is_unused(arena, path))
            return path;
    }
}
