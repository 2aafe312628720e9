#include "tools/studio/notes.h"

#include "compiler/os/folder.h"
#include "runtime/base/stream.h"
#include "runtime/text/decode.h"
#include "runtime/text/unicode.h"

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

/* A key may hold a file's name, and that may hold what ends a key. */
static const char *as_written(Arena *arena, const char *key)
{
    char *written = arena_printf(arena, "%s", key);
    for (char *at = written; (at = strpbrk(at, ":\r\n"));)
        *at = '_';
    return written;
}

/* The first line with the key, or an empty span at the end of the text. */
static Span find_line(const Source *source, Arena *arena, const char *key)
{
    key = as_written(arena, key);
    const char *wanted = unicode_key(arena, key, key + strlen(key));
    KeyRoom room;
    for (Span line = {0}; source_next_line(source, &line);) {
        Span name = span_before(line, ':');
        if (name.end < line.end && strcmp(unicode_key_in(&room, arena, name.start, name.end), wanted) == 0)
            return line;
    }
    return (Span){source, source->end, source->end};
}

const char *notes_get(const Notes *notes, Arena *arena, const char *key)
{
    Span value = notes->source ? find_line(notes->source, arena, key) : (Span){0};
    if (value.start == value.end)
        return NULL;
    value.start = span_before(value, ':').end + 1;
    value = span_trim(value);
    return span_copy(arena, value);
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
    Span line = find_line(old, notes->arena, key);
    Stream text = {0};
    stream_write(&text, old->text, (size_t)(line.start - old->text));
    if (line.start > old->text && line.start[-1] != '\n')
        stream_byte(&text, '\n');
    stream_printf(&text, "%s: %s%s", as_written(notes->arena, key), value, line.end < old->end ? line.end : "\n");
    notes->source = source_of_text(notes->arena, notes->path, stream_close(&text, notes->arena));
    const char *folder = folder_parent(notes->arena, notes->path);
    return (!folder || folder_make(folder)) && file_save(notes->path, notes->source->text, text.size, false);
}

bool notes_set_number(Notes *notes, const char *key, int number)
{
    char value[sizeof "-2147483648"];
    snprintf(value, sizeof value, "%d", number);
    return notes_set(notes, key, value);
}
