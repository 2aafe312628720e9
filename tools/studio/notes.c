#include "tools/studio/notes.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

static const char NEW_FILE[] = "; Written by karelc's studio.\nversion: 1\n";

void notes_open(Notes *notes, const char *path)
{
    Arena *arena = arena_new();
    Notes opened = {arena, arena_text(arena, path), .stamp = file_stamp(path)};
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

const char *notes_get(const Notes *notes, Arena *arena, const char *key)
{
    return notes->source ? key_get(arena, notes->source, key) : NULL;
}

static int number_of(const char *value, int otherwise)
{
    char *end = NULL;
    long long number = value ? strtoll(value, &end, 10) : -1;
    bool sound = value && end != value && number >= INT_MIN && number <= INT_MAX;
    return sound ? (int)number : otherwise;
}

int notes_number(const Notes *notes, const char *key, int otherwise)
{
    Arena *arena = arena_new();
    int number = number_of(notes_get(notes, arena, key), otherwise);
    arena_free(arena);
    return number;
}

static void change(Notes *notes, NoteChange line)
{
    Arena *arena = notes->arena;
    ARRAY_PUSH(arena, notes->unsaved, (NoteChange){arena_text(arena, line.key), arena_text(arena, line.value)});
    if (notes->source)
        notes->source = source_of_text(arena, notes->path, key_set(arena, notes->source, line.key, line.value));
}

/* Above 0 if the line has more stars or a better score than the notes, and below 0 if they have. */
static int compare_scores(const Notes *notes, NoteChange line)
{
    int offered = number_of(line.value, -1);
    int there = notes_number(notes, line.key, -1);
    if (offered < 0 || there < 0)
        return 0;
    if (starts_with(line.key, "memory ") || starts_with(line.key, "time "))
        return there - offered;
    return starts_with(line.key, "stars ") ? offered - there : 0;
}

static void read_again(Notes *notes)
{
    Notes old = *notes;
    *notes = (Notes){0};
    notes_open(notes, old.path);
    ARRAY_EACH (const NoteChange, line, old.unsaved)
        if (compare_scores(notes, *line) >= 0)
            change(notes, *line);
    notes_close(&old);
}

bool notes_refresh(Notes *notes)
{
    unsigned long long stamp = file_stamp(notes->path);
    bool changed = stamp != 0 && stamp != notes->stamp;
    if (changed)
        read_again(notes);
    return changed;
}

bool notes_save(Notes *notes)
{
    if (!notes_refresh(notes) && !notes->source)
        read_again(notes);
    if (!notes->source) {
        errno = EIO; /* To replace it would lose what it holds. */
        return false;
    }
    Arena *arena = arena_new();
    const char *folder = folder_parent(arena, notes->path);
    const char *text = notes->source->text;
    bool saved = (!folder || folder_make(folder)) && file_save(notes->path, text, strlen(text), false);
    if (saved)
        notes->unsaved.count = 0;
    arena_free(arena);
    return saved;
}

bool notes_set(Notes *notes, const char *key, const char *value)
{
    notes_refresh(notes);
    change(notes, (NoteChange){key, value});
    return notes_save(notes);
}

bool notes_set_number(Notes *notes, const char *key, int number)
{
    char value[sizeof "-2147483648"];
    snprintf(value, sizeof value, "%d", number);
    return notes_set(notes, key, value);
}

NoteChanges notes_of_text(Arena *arena, const Source *source)
{
    NoteChanges lines = {0};
    for (Span line = {0}; source && source_next_line(source, &line);) {
        KeyLine entry = key_line(line);
        if (entry.value.start != entry.value.end)
            ARRAY_PUSH(arena, lines, (NoteChange){span_copy(arena, entry.name), span_copy(arena, entry.value)});
    }
    return lines;
}

void notes_join(Notes *notes, NoteChanges lines)
{
    notes_refresh(notes);
    ARRAY_EACH (const NoteChange, line, lines) {
        const char *there = notes_get(notes, notes->arena, line->key);
        if (!there || !*there || compare_scores(notes, *line) > 0)
            change(notes, *line);
    }
}
