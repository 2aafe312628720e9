/* The part of files.h that is the same on every system. */
#include "runtime/os/files.h"

#include "runtime/os/files_parts.h"

#include <errno.h>
#include <stdlib.h>

char *read_all(Arena *arena, ReadSome *read_some, void *file, size_t most, size_t *size)
{
    char *bytes = NULL;
    size_t room = 0;
    for (*size = 0; *size <= most;) {
        if (*size == room) {
            room = room * 4 + 4096 > most ? most + 1 : room * 4 + 4096;
            bytes = allocated(realloc(bytes, room + 1));
        }
        long long got = read_some(file, bytes + *size, room - *size);
        if (got == 0) {
            bytes[*size] = '\0';
            return arena_adopt(arena, bytes);
        }
        if (got < 0)
            break;
        *size += (size_t)got;
    }
    int cause = *size > most ? EFBIG : errno;
    free(bytes);
    errno = cause;
    return NULL;
}

Bytes read_bytes(Arena *arena, const char *path)
{
    Bytes bytes = {0};
    bytes.start = file_read(arena, path, (size_t)MOST_ZIP_MIB << 20, &bytes.size);
    return bytes;
}

bool file_exists(const char *path)
{
    return file_kind(path) != FILE_UNREACHABLE;
}

bool file_has_ending(const char *path, const char *ending)
{
    size_t length = strlen(path);
    return length >= strlen(ending) && strcasecmp(path + length - strlen(ending), ending) == 0;
}

/* A number counts as one letter, which comes where the digits do. */
int file_compare_names(const void *first, const void *second)
{
    static const char DIGITS[] = "0123456789";
    const char *one = *(const char *const *)first;
    const char *other = *(const char *const *)second;
    for (const char *a = one, *b = other; *a || *b;) {
        size_t length = 1;
        if (strspn(a, DIGITS) && strspn(b, DIGITS)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, DIGITS);
            if (length != strspn(b, DIGITS))
                return length < strspn(b, DIGITS) ? -1 : 1;
        }
        int order = memcmp(a, b, length);
        if (order)
            return order;
        a += length;
        b += length;
    }
    return strcmp(one, other);
}

/* Saving a file, by the two steps that each system has for it, and finding a name for a new one. */

static bool write_file(const char *path, Contents contents)
{
    Arena *arena = arena_new();
    Destination destination;
    bool done = file_find_destination(arena, path, &destination) && write_to_destination(arena, &destination, contents);
    arena_free(arena);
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

/* Folders. */

Paths paths_copy(Arena *arena, Paths paths)
{
    Paths copy = {0};
    ARRAY_EACH (const char *, path, paths)
        ARRAY_PUSH(arena, copy, arena_text(arena, *path));
    return copy;
}

bool folder_holds(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    if (!file_names_match(folder, path, length))
        return false;
    const char after[] = {path[length], '\0'};
    return !*file_base_name(folder) || !*file_base_name(after);
}

const char *folder_parent(Arena *arena, const char *path)
{
    const char *name = file_base_name(path);
    if (name == path || !*name)
        return NULL;
    const char *without_slash = arena_copy(arena, path, (size_t)(name - path - 1));
    return *file_base_name(without_slash) ? without_slash : arena_copy(arena, path, (size_t)(name - path));
}

bool folder_make(const char *folder)
{
    if (!*folder || file_kind(folder) == FILE_FOLDER)
        return true;
    Arena *arena = arena_new();
    const char *above =
        arena_copy(arena, folder, (size_t)(file_base_name(folder) - folder - (file_base_name(folder) > folder)));
    bool made = folder_make(above) && folder_make_one(folder);
    int cause = errno;
    made = made || file_kind(folder) == FILE_FOLDER; /* Another window may have been quicker. */
    arena_free(arena);
    errno = cause;
    return made;
}
