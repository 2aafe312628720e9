#include "tools/studio/notes.h"

#include <errno.h>
#include <limits.h>
#include <stb_ds.h>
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

/* Above 0 if the line has more stars or a better score than the value that is there, and below 0 if that has. */
static int compare_scores(NoteChange line, const char *value)
{
    if (starts_with(line.key, "gone ")) { /* These are times, and the later counts. */
        unsigned long long times[] = {strtoull(line.value, NULL, 10), strtoull(value, NULL, 10)};
        return (times[0] > times[1]) - (times[0] < times[1]);
    }
    int offered = number_of(line.value, -1);
    int there = number_of(value, -1);
    if (offered < 0 || there < 0)
        return 0;
    if (starts_with(line.key, "memory ") || starts_with(line.key, "time "))
        return there - offered;
    return starts_with(line.key, "stars ") ? offered - there : 0;
}

static bool is_no_worse(NoteChange line, const char *there)
{
    return compare_scores(line, there) >= 0;
}

static bool is_new_or_better(NoteChange line, const char *there)
{
    return !*there || compare_scores(line, there) > 0;
}

typedef struct {
    char *key;
    int value;
} PlaceByName;

/* The text taken apart, so that many changes cost no more than reading it once. */
typedef struct {
    Arena *arena;
    ARRAY(KeyLine) lines;
    PlaceByName *first_with_name;
} Sheet;

/* The first line with this one's name. If there is none, the name is noted for the line that is added next. */
static KeyLine *namesake_of(Sheet *sheet, KeyLine line)
{
    char *name = unicode_key(sheet->arena, line.name.start, line.name.end);
    if (shgeti(sheet->first_with_name, name) >= 0)
        return sheet->lines.items + shget(sheet->first_with_name, name);
    shput(sheet->first_with_name, name, sheet->lines.count);
    return NULL;
}

static Sheet sheet_of(const Source *source)
{
    Sheet sheet = {.arena = arena_new()};
    for (Span span = {0}; source && source_next_line(source, &span);) {
        KeyLine line = key_line(span);
        if (line.value.start)
            namesake_of(&sheet, line);
        ARRAY_PUSH(sheet.arena, sheet.lines, line);
    }
    return sheet;
}

static KeyLine line_for(Arena *arena, NoteChange change)
{
    const char *text = arena_printf(arena, "%s: %s", key_as_written(arena, change.key), change.value);
    return key_line(span_of_text(text));
}

/* With no test, each change is taken. */
static void change(Notes *notes, NoteChanges changes, bool (*is_taken)(NoteChange line, const char *there))
{
    Arena *arena = notes->arena;
    Sheet sheet = sheet_of(notes->source);
    int unsaved_before = notes->unsaved.count;
    ARRAY_EACH (const NoteChange, each, changes) {
        KeyLine line = line_for(sheet.arena, *each);
        KeyLine *there = namesake_of(&sheet, line);
        if (!there)
            ARRAY_PUSH(sheet.arena, sheet.lines, line);
        else if (!is_taken || is_taken(*each, span_copy(sheet.arena, there->value)))
            *there = line;
        else
            continue;
        ARRAY_PUSH(arena, notes->unsaved, (NoteChange){arena_text(arena, each->key), arena_text(arena, each->value)});
    }
    if (notes->source && notes->unsaved.count > unsaved_before) {
        Stream text = {0};
        ARRAY_EACH (const KeyLine, line, sheet.lines)
            stream_printf(&text, "%s\n", span_copy(sheet.arena, line->line));
        notes->source = source_of_text(arena, notes->path, stream_close(&text, arena));
    }
    shfree(sheet.first_with_name);
    arena_free(sheet.arena);
}

static void read_again(Notes *notes)
{
    Notes old = *notes;
    *notes = (Notes){0};
    notes_open(notes, old.path);
    change(notes, old.unsaved, is_no_worse);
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
    change(notes, (NoteChanges){&(NoteChange){key, value}, 1, 1}, NULL);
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
    change(notes, lines, is_new_or_better);
}
