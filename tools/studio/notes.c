#include "tools/studio/notes.h"

#include "runtime/os/folder.h"
#include "runtime/text/decode.h"
#include "runtime/text/keys.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char NEW_FILE[] = "; Written by karelc's studio.\nversion: 1\n";

void notes_open(Notes *notes, const char *path)
{
    Arena *arena = arena_new();
    Notes opened = {arena, arena_printf(arena, "%s", path), .stamp = file_stamp(path)};
    opened.source = file_exists(path) ? source_load(opened.path, NULL, &(Diagnostics){.arena = arena})
                                      : source_of_text(arena, opened.path, NEW_FILE);
    notes_close(notes);
    *notes = opened;
}

void notes_close(Notes *notes)
{
    arena_free(notes->arena);
    *notes = (Notes){0};
}

bool notes_refresh(Notes *notes)
{
    unsigned long long stamp = file_stamp(notes->path);
    bool changed = stamp != 0 && stamp != notes->stamp;
    if (changed)
        notes_open(notes, notes->path);
    return changed;
}

const char *notes_get(const Notes *notes, Arena *arena, const char *key)
{
    return notes->source ? key_get(arena, notes->source, key) : NULL;
}

int notes_number(const Notes *notes, const char *key, int otherwise)
{
    Arena *arena = arena_new();
    const char *value = notes_get(notes, arena, key);
    char *end = NULL;
    long long number = value ? strtoll(value, &end, 10) : -1;
    bool sound = value && end != value && number >= INT_MIN && number <= INT_MAX;
    arena_free(arena);
    return sound ? (int)number : otherwise;
}

bool notes_set(Notes *notes, const char *key, const char *value)
{
    if (!notes->source)
        notes_open(notes, notes->path);
    notes_refresh(notes);
    const Source *old = notes->source;
    if (!old) {
        errno = EIO; /* To replace it would lose what it holds. */
        return false;
    }
    const char *text = key_set(notes->arena, old, key, value);
    notes->source = source_of_text(notes->arena, notes->path, text);
    const char *folder = folder_parent(notes->arena, notes->path);
    return (!folder || folder_make(folder)) && file_save(notes->path, text, strlen(text), false);
}

bool notes_set_number(Notes *notes, const char *key, int number)
{
    char value[sizeof "-2147483648"];
    snprintf(value, sizeof value, "%d", number);
    return notes_set(notes, key, value);
}
