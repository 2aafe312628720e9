#include "tools/studio/text/places.h"

#include "runtime/base/min_max.h"
#include "runtime/text/encoding.h"
#include "runtime/text/unicode.h"

#include <ctype.h>
#include <string.h>

typedef enum { SORT_LINE_END, SORT_BLANK, SORT_WORD, SORT_SIGN } Sort;

int place_after(const Source *source, int place)
{
    const char *at = source->text + place;
    if (at == source->end)
        return place;
    if (encoding_is_kept_byte(at))
        return place + 2;
    if (unicode_next(&at, source->end) != '\n')
        for (const char *next = at; (unsigned char)*at >= 0x80; at = next) {
            unicode_next(&next, source->end);
            if (unicode_width(at, next) > 0)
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
    for (int next; start < place && (next = place_after(source, start)) <= place;)
        start = next;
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
        ARRAY_PUSH(arena, keys, arena_printf(arena, "%s", take_key(&room, arena, pattern, &at)));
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
