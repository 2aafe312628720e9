/* The text is one block, so the compiler's readers work on it as it is; moving its tail takes microseconds.
 *
 * stb_textedit.h would not serve. Its history has a fixed size and forgets a large paste, it cannot make one step of
 * several replacements, it takes each character for one unit, and it finds a row by laying out all those before. */
#include "tools/studio/text/document.h"

#include <ctype.h>
#include <stdlib.h>

typedef enum { SORT_LINE_END, SORT_BLANK, SORT_WORD, SORT_SIGN } Sort;

int place_after(const Source *source, int place)
{
    const char *at = source->text + place;
    if (at == source->end)
        return place;
    if (encoding_is_kept_byte(at))
        return place + 2;
    if (unicode_next(&at, source->end) == '\n')
        return place + 1;
    for (const char *next = at; (unsigned char)*at >= 0x80; at = next) {
        unicode_next(&next, source->end);
        if (unicode_width(at, next) > 0) /* It is no accent. */
            break;
    }
    return (int)(at - source->text);
}

int place_of_character(const Source *source, int place)
{
    int size = (int)(source->end - source->text);
    place = MAX(0, MIN(place, size));
    /* A character is sure to start at each ASCII byte. */
    int start = place;
    while (start > 0 && (unsigned char)source->text[start] >= 0x80)
        start--;
    while (start < place) {
        int next = place_after(source, start);
        if (next > place)
            break;
        start = next;
    }
    return start;
}

int place_before(const Source *source, int place)
{
    return place_of_character(source, place - 1);
}

static Sort sort_at(const Source *source, int place)
{
    const char *at = source->text + place;
    if (!*at || *at == '\n')
        return SORT_LINE_END;
    int character = unicode_next(&at, source->end);
    if (unicode_is_blank(character))
        return SORT_BLANK;
    return unicode_is_word(character) || character == '-' || character == '?' ? SORT_WORD : SORT_SIGN;
}

static int run_start(const Source *source, int place, Sort sort)
{
    while (place > 0 && sort != SORT_LINE_END && sort_at(source, place_before(source, place)) == sort)
        place = place_before(source, place);
    return place;
}

static int run_end(const Source *source, int place, Sort sort)
{
    while (sort != SORT_LINE_END && sort_at(source, place) == sort)
        place = place_after(source, place);
    return place;
}

int place_after_blanks(const Source *source, int place)
{
    return run_end(source, place, SORT_BLANK);
}

int place_a_word_before(const Source *source, int place)
{
    int start = run_start(source, place, SORT_BLANK);
    start = run_start(source, start, sort_at(source, place_before(source, start)));
    return start < place ? start : place_before(source, place);
}

int place_a_word_after(const Source *source, int place)
{
    int end = place_after_blanks(source, place);
    end = run_end(source, end, sort_at(source, end));
    return end > place ? end : place_after(source, place);
}

Range place_word(const Source *source, int place)
{
    Sort sort = sort_at(source, place);
    Sort before = sort_at(source, place_before(source, place));
    if (sort == SORT_LINE_END || before == SORT_WORD)
        sort = before;
    return (Range){run_start(source, place, sort), run_end(source, place, sort)};
}

/* Moves the place past its character. */
static const char *take_key(KeyRoom *room, Arena *arena, const Source *source, int *place)
{
    const char *start = source->text + *place;
    *place = place_after(source, *place);
    if (source->text + *place > start + 1)
        return unicode_loose_key_in(room, arena, start, source->text + *place);
    room->text[0] = (char)(*start == ' ' || *start == '\t' ? '\0' : tolower((unsigned char)*start));
    room->text[1] = '\0';
    return room->text;
}

Range place_find(const Source *source, const char *wanted, Range from)
{
    Arena *arena = arena_new();
    const Source *pattern = source_of_text(arena, "", wanted);
    KeyRoom room;
    ARRAY(const char *) keys = {0};
    for (int at = 0; wanted[at];)
        ARRAY_PUSH(arena, keys, arena_text(arena, take_key(&room, arena, pattern, &at)));
    Range found = {0};
    for (int start = from.start; start < from.end && keys.count > 0 && !found.end; start = place_after(source, start)) {
        int end = start;
        int matched = 0;
        while (matched < keys.count && source->text[end] &&
               strcmp(take_key(&room, arena, source, &end), keys.items[matched]) == 0)
            matched++;
        if (matched == keys.count)
            found = (Range){start, end};
    }
    arena_free(arena);
    return found;
}

struct Replacement {
    int at;
    const char *removed, *inserted;
    bool opens_step;
    int cursor_before, anchor_before, cursor_after;
};

int document_line_count(const Document *document)
{
    return document->line_starts.count;
}

int document_line_at(const Document *document, int place)
{
    int low = 0;
    for (int high = document->line_starts.count; high - low > 1;) {
        int middle = (low + high) / 2;
        if (document->line_starts.items[middle] <= place)
            low = middle;
        else
            high = middle;
    }
    return low;
}

Range document_line(const Document *document, int line)
{
    const int *starts = document->line_starts.items;
    return (Range){starts[line],
                   line + 1 < document->line_starts.count ? starts[line + 1] - 1 : document_size(document)};
}

Range document_line_round(const Document *document, int place)
{
    return document_line(document, document_line_at(document, place));
}

Span document_span(const Document *document, Range range)
{
    return (Span){&document->source, document->source.text + range.start, document->source.text + range.end};
}

char *document_part(const Document *document, Arena *arena, Range range)
{
    return arena_copy(arena, document->source.text + range.start, (size_t)(range.end - range.start));
}

const Source *document_copy(const Document *document, Arena *arena)
{
    Source *copy = ARENA_NEW(arena, Source, 1);
    *copy = document->source;
    copy->name = arena_text(arena, copy->name);
    copy->encoding = arena_text(arena, copy->encoding);
    copy->text = document_part(document, arena, (Range){0, document_size(document)});
    copy->end = copy->text + document_size(document);
    return copy;
}

static void splice_text(Document *document, Range old, const char *text, int length)
{
    int size = document_size(document);
    int new_size = size + length - (old.end - old.start);
    char *all = (char *)document->source.text;
    if ((size_t)new_size >= document->room) {
        document->room = 2 * (size_t)new_size + 1;
        all = realloc(all, document->room);
        if (!all)
            out_of_memory();
    }
    memmove(all + old.start + length, all + old.end, (size_t)(size - old.end));
    memcpy(all + old.start, text, (size_t)length);
    all[new_size] = '\0';
    document->source.text = all;
    document->source.end = all + new_size;
}

static int line_ends_in(const char *start, const char *end)
{
    int count = 0;
    for (; start < end; start++)
        count += *start == '\n';
    return count;
}

static void splice_lines(Document *document, Range old, const char *text, int length)
{
    int first = document_line_at(document, old.start) + 1;
    int after = document_line_at(document, old.end) + 1;
    int later = document->line_starts.count - after;
    int added = line_ends_in(text, text + length);
    while (document->line_starts.count < first + added + later)
        ARRAY_PUSH(document->arena, document->line_starts, 0);
    document->line_starts.count = first + added + later;
    int *starts = document->line_starts.items;
    memmove(starts + first + added, starts + after, sizeof *starts * (size_t)later);
    for (int i = 0; i < length; i++)
        if (text[i] == '\n')
            starts[first++] = old.start + i + 1;
    for (int i = 0; i < later; i++)
        starts[first + i] += length - (old.end - old.start);
}

static int followed(int place, Range old, int length)
{
    return place < old.start ? place : MAX(place, old.end) + length - (old.end - old.start);
}

/* Lines that are moved may get other blanks. */
static uint32_t checksum_of_letters(const char *start, const char *end)
{
    uint32_t sum = 0;
    for (; start < end; start++)
        if (!strchr(" \t\n", *start))
            sum = (sum + (unsigned char)*start) * 2654435761U;
    return sum;
}

static int first_line_with_text(const Document *document, int place)
{
    return document_line_at(document, place + (int)strspn(document->source.text + place, " \t\n"));
}

/* A breakpoint holds on to the first letter of its line, and is lifted if that is taken together with a line end. */
static int places_of_breakpoints(Document *document, Range old, int length, int *places)
{
    int count = 0;
    for (int i = 0; i < document->settings->breakpoint_count; i++) {
        int number = document->settings->breakpoints[i];
        if (number < 1 || number > document_line_count(document))
            continue;
        Range line = document_line(document, number - 1);
        int place = place_after_blanks(&document->source, line.start);
        if (place < old.start || place >= old.end)
            places[count++] = followed(place, old, length);
        else if (old.start >= line.start && old.end <= line.end)
            places[count++] = old.start;
        else
            document->lifted.lines[document->lifted.count++] = number - 1 - first_line_with_text(document, old.start);
    }
    if (document->lifted.count > 0)
        document->lifted.checksum =
            checksum_of_letters(document->source.text + old.start, document->source.text + old.end);
    return count;
}

static void set_breakpoint(Document *document, int line)
{
    if (line >= 0 && line < document_line_count(document) && !settings_has_breakpoint(document->settings, line + 1))
        settings_toggle_breakpoint(document->settings, line + 1);
}

static void splice(Document *document, Range old, const char *text)
{
    int length = (int)strlen(text);
    int line_ends = document->settings ? line_ends_in(text, text + length) : 0;
    /* Where each line is only rewritten, as by a translation, every breakpoint stays. */
    bool keeps_lines =
        line_ends > 0 && line_ends == document_line_at(document, old.end) - document_line_at(document, old.start);
    bool moves_breakpoints = document->settings && !keeps_lines;
    bool puts_back =
        document->lifted.count > 0 && document->lifted.checksum == checksum_of_letters(text, text + length);
    Lifted back = puts_back ? document->lifted : (Lifted){0};
    document->lifted.count = 0;
    int places[MOST_BREAKPOINTS];
    int count = moves_breakpoints ? places_of_breakpoints(document, old, length, places) : 0;
    splice_lines(document, old, text, length);
    splice_text(document, old, text, length);
    document->cursor = followed(document->cursor, old, length);
    document->anchor = followed(document->anchor, old, length);
    document->revision++;
    if (moves_breakpoints)
        document->settings->breakpoint_count = 0;
    for (int i = 0; i < count; i++)
        set_breakpoint(document, document_line_at(document, places[i]));
    for (int i = 0; i < back.count && document->settings; i++)
        set_breakpoint(document, first_line_with_text(document, old.start) + back.lines[i]);
}

Document *document_new(const char *name, const char *text)
{
    Arena *arena = arena_new();
    Document *document = ARENA_NEW(arena, Document, 1);
    document->arena = arena;
    document->source = *source_of_text(arena, arena_text(arena, name), "");
    document->source.text = document->source.end = NULL;
    ARRAY_PUSH(arena, document->line_starts, 0);
    splice(document, (Range){0}, text);
    document_select(document, 0, 0);
    return document;
}

void document_free(Document *document)
{
    free((char *)document->source.text);
    arena_free(document->arena);
}

Range document_selection(const Document *document)
{
    return (Range){MIN(document->anchor, document->cursor), MAX(document->anchor, document->cursor)};
}

void document_select(Document *document, int anchor, int cursor)
{
    document->anchor = place_of_character(&document->source, anchor);
    document->cursor = place_of_character(&document->source, cursor);
    document_begin(document, EDIT_ALONE);
}

void document_begin(Document *document, EditKind kind)
{
    document->opens_step |= kind == EDIT_ALONE || kind != document->run;
    document->run = kind;
}

void document_leave_cursor(Document *document, int cursor)
{
    document->anchor = document->cursor = place_of_character(&document->source, cursor);
    if (!document->opens_step)
        document->history.items[document->done - 1].cursor_after = document->cursor;
}

void document_replace(Document *document, Range range, const char *text)
{
    size_t size = (size_t)(range.end - range.start);
    if (strlen(text) == size && memcmp(text, document->source.text + range.start, size) == 0)
        return;
    Replacement replacement = {range.start,
                               document_part(document, document->arena, range),
                               arena_copy(document->arena, text, strlen(text)),
                               document->opens_step,
                               document->cursor,
                               .anchor_before = document->anchor};
    if (document->opens_step)
        document->lifted.count = 0;
    splice(document, range, replacement.inserted);
    /* Two stray bytes can have met, and made one character. */
    document->anchor = place_of_character(&document->source, document->anchor);
    replacement.cursor_after = document->cursor = place_of_character(&document->source, document->cursor);
    document->history.count = document->done++;
    ARRAY_PUSH(document->arena, document->history, replacement);
    document->opens_step = false;
}

void document_insert(Document *document, const char *text)
{
    Range selection = document_selection(document);
    document_replace(document, selection, text);
    document_leave_cursor(document, selection.start + (int)strlen(text));
}

void document_set_text(Document *document, const char *text)
{
    const char *old = document->source.text;
    Range differs = {0, document_size(document)};
    int end = (int)strlen(text);
    while (old[differs.start] && old[differs.start] == text[differs.start])
        differs.start++;
    /* From a line's start, so that a line put before a similar one is not taken for a change of it. */
    differs.start = document_line_round(document, differs.start).start;
    for (; MIN(differs.end, end) > differs.start && old[differs.end - 1] == text[end - 1]; end--)
        differs.end--;
    int cursor = document->cursor;
    Arena *scratch = arena_new();
    document_begin(document, EDIT_ALONE);
    document_replace(document, differs, arena_copy(scratch, text + differs.start, (size_t)(end - differs.start)));
    document_leave_cursor(document, cursor <= differs.end ? MIN(cursor, end) : document->cursor);
    arena_free(scratch);
}

void document_reset(Document *document, const char *text)
{
    document_set_text(document, text);
    document->history.count = document->done = 0;
    document_begin(document, EDIT_ALONE);
}

bool document_can_undo(const Document *document)
{
    return document->done > 0;
}

bool document_can_redo(const Document *document)
{
    return document->done < document->history.count;
}

void document_undo(Document *document)
{
    while (document_can_undo(document)) {
        const Replacement *last = &document->history.items[--document->done];
        splice(document, (Range){last->at, last->at + (int)strlen(last->inserted)}, last->removed);
        document_select(document, last->anchor_before, last->cursor_before);
        if (last->opens_step)
            break;
    }
}

void document_redo(Document *document)
{
    while (document_can_redo(document)) {
        const Replacement *next = &document->history.items[document->done++];
        splice(document, (Range){next->at, next->at + (int)strlen(next->removed)}, next->inserted);
        document_select(document, next->cursor_after, next->cursor_after);
        if (document_can_redo(document) && next[1].opens_step)
            break;
    }
}
