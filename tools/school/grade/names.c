#include "tools/school/grade/names.h"

#include "tools/os/user.h"

#include <ctype.h>
#include <stdlib.h>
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
    const char *name_end = numbered ? number - 1 : mark;
    size_t digits = numbered ? (size_t)(mark - number) : 0;
    return (MoodleName){arena_copy(arena, name, (size_t)(name_end - name)), arena_copy(arena, number, digits),
                        file ? file + 1 : "", starts_with(kind, "onlinetext")};
}

const char *item_stem(Arena *arena, const Item *item)
{
    char *stem = arena_text(arena, item->name);
    char *dot = strrchr(stem, '.');
    bool has_ending = dot && dot != stem && !strchr(dot, ' ');
    if (!has_ending || (item->is_folder && !file_ends_in(stem, ENDING_ZIP)))
        return stem;
    *dot = '\0';
    if (has_program_ending(stem) && strrchr(stem, '.') > stem)
        *strrchr(stem, '.') = '\0';
    return stem;
}

const char *item_key(Arena *arena, const Item *item)
{
    return text_loose_key(arena, item_stem(arena, item));
}

static void add_title(Arena *arena, Titles *titles, const Exercise *exercise, const char *title)
{
    ARRAY_PUSH(arena, titles->keys, text_loose_key(arena, title));
    ARRAY_PUSH(arena, titles->exercises, exercise);
}

Titles titles_of(Arena *arena, Exercises exercises)
{
    Titles titles = {0};
    ARRAY_EACH (const Exercise, exercise, exercises)
        add_title(arena, &titles, exercise, exercise->files.name);
    ARRAY_EACH (const Exercise, exercise, exercises) {
        add_title(arena, &titles, exercise, exercise_title(exercise));
        for (int i = 0; i < TEXT_LANGUAGES; i++)
            ARRAY_EACH (const char *, title, exercise->settings.texts[TEXT_TITLE][i])
                add_title(arena, &titles, exercise, *title);
    }
    titles.names = exercises.count;
    return titles;
}

static const Exercise *only_match(const Titles *titles, int count, const char *key,
                                  bool (*matches)(const char *key, const char *title))
{
    const Exercise *found = NULL;
    for (int i = 0; i < count; i++) {
        if (!matches(key, titles->keys.items[i]))
            continue;
        if (found && found != titles->exercises.items[i])
            return NULL;
        found = titles->exercises.items[i];
    }
    return found;
}

static bool equals(const char *key, const char *title)
{
    return strcmp(key, title) == 0;
}

const Exercise *exercise_with_key(const Titles *titles, const char *key)
{
    const Exercise *named = only_match(titles, titles->names, key, equals);
    return named ? named : only_match(titles, titles->keys.count, key, equals);
}

static bool starts_with_capital(const char *word)
{
    int first = unicode_next(&word, strchr(word, '\0'));
    return first > 0 && utf8proc_category(first) == UTF8PROC_CATEGORY_LU;
}

bool looks_like_person(const char *text)
{
    const char *space = strrchr(text, ' ');
    if (!space || strpbrk(text, DIGITS))
        return false;
    return starts_with_capital(text) && starts_with_capital(space + 1) && text_width(space + 1) > 1;
}

Paths name_words(Arena *arena, const char *name)
{
    Paths words = texts_of(split_words(arena, text_loose_key(arena, name), " ,.-_"));
    ARRAY_SORT(words, file_compare_names);
    return words;
}

int names_share(Arena *arena, const char *name, const char *other_name)
{
    Paths one = name_words(arena, name);
    Paths other = name_words(arena, other_name);
    int count = 0;
    ARRAY_EACH (const char *, word, one)
        count += other.count && bsearch(word, other.items, (size_t)other.count, sizeof *word, file_compare_names);
    return count;
}

bool names_agree(Arena *arena, const char *one, const char *other)
{
    return names_share(arena, one, other) >= MIN(name_words(arena, one).count, name_words(arena, other).count);
}

bool login_may_be_of(Arena *arena, const char *login, const char *name)
{
    enum { TELLING_LETTERS = 3 };
    Paths words = name_words(arena, name);
    ARRAY_EACH (const char *, word, words)
        if (strstr(text_loose_key(arena, login), arena_printf(arena, "%.*s", TELLING_LETTERS, *word)))
            return true;
    return strpbrk(login, DIGITS);
}

const char *whole_name_key(Arena *arena, const char *name)
{
    return texts_joined(arena, name_words(arena, name), " ");
}

/* Whether both are part of one number, or of one word. */
static bool run_together(unsigned char one, unsigned char other)
{
    return (isdigit(one) && isdigit(other)) || (isalpha(one) && isalpha(other));
}

static bool mentions(const char *key, const char *title)
{
    size_t length = strlen(title);
    for (const char *at = length ? strstr(key, title) : NULL; at; at = strstr(at + 1, title)) {
        bool starts_word = at == key || !run_together(at[-1], *at);
        if (starts_word && !run_together(at[length - 1], at[length]))
            return true;
    }
    return false;
}

const Exercise *exercise_mentioned(const Titles *titles, const char *key)
{
    return only_match(titles, titles->keys.count, key, mentions);
}

bool is_form(const Item *item)
{
    size_t digits = strspn(item->name, DIGITS);
    const char *letter = item->name + digits + strspn(item->name + digits, ". -º");
    bool ends_there = isalpha((unsigned char)*letter) && (!letter[1] || strcasecmp(letter + 1, ".zip") == 0);
    return item->items.count > 0 && digits >= 1 && digits <= 2 && ends_there;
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

const char *google_title(Arena *arena, const char *stem, const char *pupil)
{
    const char *before = arena_printf(arena, "%s%s", pupil, DASH);
    if (starts_with(stem, before))
        return stem + strlen(before);
    const char *end = strstr(stem, arena_printf(arena, "%s%s", DASH, pupil));
    return end ? arena_copy(arena, stem, (size_t)(end - stem)) : NULL;
}

static int count_people(Arena *arena, const Item *folder, NameSide side, Paths titles)
{
    Paths names = {0};
    ARRAY_EACH (Item *, each, folder->items) {
        const char *name = google_name(arena, *each, side);
        if (name && !texts_have(titles, text_loose_key(arena, name)))
            ARRAY_PUSH(arena, names, name);
    }
    ARRAY_SORT(names, file_compare_names);
    int count = 0;
    for (int i = 0; i < names.count; i++)
        count += i == 0 || strcmp(names.items[i - 1], names.items[i]) != 0;
    return count;
}

/* A title may look like a person too, as "Final Version" does. So one side must have far more people than the other. */
NameSide google_side(Arena *arena, const Item *folder, Paths titles)
{
    titles.room = titles.count;
    ARRAY_PUSH(arena, titles, item_key(arena, folder));
    int before = count_people(arena, folder, SIDE_BEFORE, titles);
    int after = count_people(arena, folder, SIDE_AFTER, titles);
    if (MAX(before, after) < MIN(2, folder->items.count) || MAX(before, after) <= 2 * MIN(before, after))
        return SIDE_NONE;
    return before > after ? SIDE_BEFORE : SIDE_AFTER;
}

bool is_numbered_folder(const Item *item)
{
    const char *end = strchr(item->name, '\0');
    const char *number = digits_before(item->name, end);
    return item->is_folder && number < end && number > item->name + 1 && number[-1] == ' ';
}

bool is_teams_folder(const Item *folder)
{
    int assignments = 0;
    int with_versions = 0;
    bool has_person = false;
    ARRAY_EACH (Item *, pupil, folder->items) {
        has_person |= looks_like_person((*pupil)->name);
        assignments += (*pupil)->items.count;
        ARRAY_EACH (Item *, assignment, (*pupil)->items)
            with_versions += item_count(*assignment, is_numbered_folder) == MAX(1, (*assignment)->items.count);
    }
    return (has_person && 2 * with_versions > assignments) || strcasecmp(folder->name, "Submitted files") == 0;
}

const Item *teams_folder_in(const Item *folder)
{
    ARRAY_EACH (Item *, each, folder->items)
        if (is_teams_folder(*each))
            return *each;
    return NULL;
}

bool is_teams_working_folder(const Item *item, const Item *submitted)
{
    if (item->is_folder && strcasecmp(item->name, "Working files") == 0)
        return true;
    if (!submitted || is_teams_folder(item))
        return false;
    ARRAY_EACH (Item *, pupil, item->items)
        if ((*pupil)->is_folder && item_named(submitted, (*pupil)->name))
            return true;
    return false;
}

bool is_work_folder(const Item *item)
{
    return item_named(item, "progress.ini");
}

bool has_hand_in_file(const Item *item)
{
    return item_named(item, "hand-in.ini");
}

bool is_foreign_to_hand_in(const Item *item)
{
    if (item->is_folder)
        return !item_is_one_of(item, (const char *[]){"kept", "programs", "earlier", NULL});
    return file_ends_in(item->name, ENDING_ZIP);
}

const char *carried_name(Arena *arena, const Item *folder)
{
    const Item *file = item_named(folder, "hand-in.ini");
    if (!file)
        return strcmp(folder->name, "no-name") == 0 ? NULL : item_stem(arena, folder);
    Bytes bytes = {0};
    if (item_bytes(arena, file, &bytes))
        return NULL;
    const Source *source = source_decode(file->path, bytes.start, bytes.size, NULL, &(Diagnostics){.arena = arena});
    const char *name = source ? key_get(arena, source, "pupil") : NULL;
    return name && *name ? text_printable(arena, name) : NULL;
}

bool is_whole_hand_in(Arena *arena, const Item *item)
{
    const char *name = carried_name(arena, item);
    return file_ends_in(item->name, ENDING_ZIP) || (name && names_agree(arena, name, item->name));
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
