#include "tools/studio/text/recovery.h"

#include "compiler/os/folder.h"
#include "runtime/base/bounds.h"
#include "runtime/base/words.h"
#include "runtime/os/system.h"
#include "runtime/text/keys.h"
#include "runtime/text/unicode.h"
#include "tools/studio/text/file_version.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The same however the path is spelt, and whether or not the file exists yet. */
static const char *name_start(Arena *arena, const char *file)
{
    const char *real = file_real_path(arena, file);
    file = real ? real : file;
    const char *parent = folder_parent(arena, file);
    const char *folder = file_real_path(arena, parent ? parent : ".");
    const char *name = file_base_name(file);
    if (file_names_match("a", "A", 1))
        name = unicode_key(arena, name, strchr(name, '\0'));
    return arena_printf(arena, "%016llx-", text_hash(folder ? arena_printf(arena, "%s/%s", folder, name) : file));
}

const char *recovery_new_path(Arena *arena, const char *folder, const char *file)
{
    return arena_printf(arena, "%s/%s%lld-%.0f.txt", folder, name_start(arena, file), (long long)time(NULL),
                        system_seconds() * 1e9);
}

static const char *value_of(Arena *arena, const char *keys, const char *key)
{
    const char *value = key_get(arena, source_of_text(arena, "", keys), key);
    return value ? value : "";
}

static int newest_first(const void *one, const void *other)
{
    const char *names[] = {file_base_name(((const RecoveryCopy *)one)->path),
                           file_base_name(((const RecoveryCopy *)other)->path)};
    return file_compare_names(&names[1], &names[0]);
}

RecoveryCopies recovery_find(Arena *arena, Paths folders, const char *file)
{
    RecoveryCopies copies = {0};
    Paths paths = {0};
    ARRAY_EACH (const char *, folder, folders) {
        Paths inside = {0};
        folder_list(arena, *folder, &inside);
        ARRAY_EACH (const char *, path, inside)
            ARRAY_PUSH(arena, paths, *path);
    }
    const char *start = name_start(arena, file);
    ARRAY_EACH (const char *, path, paths) {
        size_t size = 0;
        bool ours = starts_with(file_base_name(*path), start);
        char *keys = ours ? file_read(arena, *path, (size_t)MOST_FILE_MIB << 22, &size) : NULL;
        char *gap = keys ? strstr(keys, "\n\n") : NULL;
        if (!gap)
            continue;
        *gap = '\0';
        const char *encoding = value_of(arena, keys, "encoding");
        ARRAY_PUSH(arena, copies,
                   (RecoveryCopy){*path, file, *encoding ? encoding : NULL,
                                  strtoull(value_of(arena, keys, "base"), NULL, 16),
                                  (int)strtol(value_of(arena, keys, "cursor"), NULL, 10), gap + 2});
    }
    if (copies.count > 1)
        qsort(copies.items, (size_t)copies.count, sizeof *copies.items, newest_first);
    return copies;
}

bool recovery_write(const RecoveryCopy *copy)
{
    Arena *arena = arena_new();
    const char *all = arena_printf(arena, "unsaved text of: %s\nencoding: %s\nbase: %llx\ncursor: %d\n\n%s",
                                   text_printable(arena, copy->file), copy->encoding ? copy->encoding : "", copy->base,
                                   copy->cursor, copy->text);
    bool written = folder_make(folder_parent(arena, copy->path)) && file_save(copy->path, all, strlen(all), false);
    int cause = errno;
    arena_free(arena);
    errno = cause;
    return written;
}

static const char *note_path(Arena *arena, const char *folder, const char *file)
{
    return arena_printf(arena, "%s/for-%sencoding.txt", folder, name_start(arena, file));
}

/* Where it cannot be noted, the user is asked again. */
void recovery_note_encoding(Paths folders, const char *file, const char *encoding)
{
    Arena *arena = arena_new();
    ARRAY_EACH (const char *, folder, folders)
        if (folder_make(*folder) && file_write(note_path(arena, *folder, file), encoding, strlen(encoding), false))
            break;
    arena_free(arena);
}

const char *recovery_noted_encoding(Arena *arena, Paths folders, const char *file)
{
    enum { LONGEST_NAME = 64 };
    const char *noted = NULL;
    for (int i = 0; i < folders.count && !noted; i++)
        noted = file_read(arena, note_path(arena, folders.items[i], file), LONGEST_NAME, &(size_t){0});
    return noted;
}
