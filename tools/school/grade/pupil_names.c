#include "tools/school/grade/pupil_names.h"

#include "runtime/base/min_max.h"
#include "runtime/base/words.h"
#include "runtime/text/decode.h"
#include "runtime/text/keys.h"
#include "runtime/text/unicode.h"
#include "tools/os/collation.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

static const char DIGITS[] = "0123456789", DASH[] = " - ";

static const char *digits_before(const char *start, const char *end)
{
    while (end > start && isdigit((unsigned char)end[-1]))
        end--;
    return end;
}

MoodleName moodle_name(Arena *arena, const char *name)
{
    static const char MARK[] = "_assignsubmission_";
    const char *mark = strstr(name, MARK);
    if (!mark || mark == name)
        return (MoodleName){0};
    const char *number = digits_before(name, mark);
    bool numbered = number < mark && number > name + 1 && number[-1] == '_'; /* The default group is not. */
    const char *kind = mark + strlen(MARK);
    const char *file = strchr(kind, '_');
    return (MoodleName){arena_copy(arena, name, (size_t)((numbered ? number - 1 : mark) - name)),
                        arena_copy(arena, number, numbered ? (size_t)(mark - number) : 0), file ? file + 1 : "",
                        starts_with(kind, "onlinetext")};
}

const char *item_stem(Arena *arena, const Item *item)
{
    char *stem = arena_copy(arena, item->name, strlen(item->name));
    char *dot = strrchr(stem, '.');
    if (!dot || dot == stem || strchr(dot, ' ') || (item->is_folder && !file_has_ending(stem, ".zip")))
        return stem;
    *dot = '\0';
    if (has_program_ending(stem) && strrchr(stem, '.') > stem)
        *strrchr(stem, '.') = '\0';
    return stem;
}

static bool starts_with_capital(const char *word)
{
    int first = unicode_next(&word, strchr(word, '\0'));
    return first > 0 && utf8proc_category(first) == UTF8PROC_CATEGORY_LU;
}

bool looks_like_person(const char *text)
{
    const char *space = strrchr(text, ' ');
    return space && !strpbrk(text, DIGITS) && starts_with_capital(text) && starts_with_capital(space + 1);
}

const char *google_name(Arena *arena, const Item *item, NameSide side)
{
    const char *stem = item_stem(arena, item);
    const char *start = stem;
    const char *end = strstr(stem, DASH);
    if (side == SIDE_NONE || !end)
        return NULL;
    if (side == SIDE_AFTER) {
        for (; end; end = strstr(start, DASH))
            start = end + strlen(DASH);
        end = start + strcspn(start, "("); /* Drive numbers a second file of one name. */
    }
    unicode_trim(&start, &end);
    const char *name = arena_copy(arena, start, (size_t)(end - start));
    return looks_like_person(name) ? name : NULL;
}

/* A title may look like a person too, but the whole class shares it. */
static int count_people(Arena *arena, const Item *folder, NameSide side)
{
    Paths names = {0};
    ARRAY_EACH (Item *, each, folder->items) {
        const char *name = google_name(arena, *each, side);
        if (name)
            ARRAY_PUSH(arena, names, name);
    }
    file_sort_names(&names);
    int count = 0;
    for (int i = 0; i < names.count; i++)
        count += i == 0 || strcmp(names.items[i - 1], names.items[i]) != 0;
    return count;
}

NameSide google_side(Arena *arena, const Item *folder)
{
    int before = count_people(arena, folder, SIDE_BEFORE);
    int after = count_people(arena, folder, SIDE_AFTER);
    if (MAX(before, after) < MIN(2, folder->items.count))
        return SIDE_NONE;
    return before > after ? SIDE_BEFORE : SIDE_AFTER;
}

const char *hand_in_name(Arena *arena, const Item *settings)
{
    Bytes bytes;
    if (item_bytes(arena, settings, &bytes))
        return NULL;
    const Source *source = source_decode(settings->path, arena_copy(arena, bytes.start, bytes.size), bytes.size, NULL,
                                         &(Diagnostics){.arena = arena});
    const char *name = source ? key_get(arena, source, "pupil") : NULL;
    return name && *name ? text_printable(arena, name) : NULL;
}

/* Where the system has no order, capitals and accents do not count. */
const char *name_order_key(Arena *arena, const char *name)
{
    enum { NUMBER_WIDTH = 12 };
    Stream stream = {0};
    while (*name) {
        size_t digits = strspn(name, DIGITS);
        for (size_t width = digits; digits && width < NUMBER_WIDTH; width++)
            stream_byte(&stream, '0');
        size_t length = digits ? digits : strcspn(name, DIGITS);
        stream_write(&stream, name, length);
        name += length;
    }
    const char *padded = stream_close(&stream, arena);
    const char *key = collation_key(arena, padded);
    return key ? key : unicode_loose_key(arena, padded, padded + stream.size);
}
