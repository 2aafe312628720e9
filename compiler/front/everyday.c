#include "compiler/front/everyday.h"

#include "runtime/base/words.h"
#include "runtime/text/spelling.h"

#include <stdint.h>
#include <string.h>

enum { LONGEST_TEXT = 80, MOST_KEYWORD_SLIPS = 2, SHORTEST_RESPELT = 5 };

static const char DIGITS[] = "0123456789";

typedef struct {
    const char *text;
    size_t length;
    Idea idea;
    bool first; /* of its row */
} TableWord;

/* The table's words one by one, up to a zeroed entry. An editor asks after every key, so the rows are split once. */
static const TableWord *table_words(void)
{
    static ARRAY(TableWord) words;
    static Arena *for_good;
    if (for_good)
        return words.items;
    for_good = arena_new();
    for (Idea idea = IDEA_NONE + 1; idea < IDEA_COUNT; idea++) {
        const char *const *row = split_words(for_good, idea_rows[idea].words, " ");
        for (const char *const *word = row; *word; word++)
            ARRAY_PUSH(for_good, words, (TableWord){*word, strlen(*word), idea, word == row});
    }
    ARRAY_PUSH(for_good, words, (TableWord){0});
    return words.items;
}

static Idea exact_idea(const char *text, size_t length, Part part)
{
    for (const TableWord *word = table_words(); word->text; word++)
        if (word->length == length && *word->text == *text && idea_rows[word->idea].part & part &&
            strncmp(word->text, text, length) == 0)
            return word->idea;
    return IDEA_NONE;
}

/* A word that means something is no misspelling of another. Karel's own words win a tie, and other ties find nothing:
 * "vravo" is as near to "vlavo" as to "vpravo". */
static Match nearest_idea(const char *text, Part part)
{
    Match keyword = {IDEA_NONE, MOST_KEYWORD_SLIPS + 1};
    Match other = {0};
    if (exact_idea(text, strlen(text), PART_ANY) || strpbrk(text, DIGITS))
        return other;
    for (const TableWord *word = table_words(); word->text; word++) {
        const IdeaRow *row = &idea_rows[word->idea];
        Spelling spelling = {.typed = text};
        if (row->part & part)
            spelling_consider(&spelling, word->text, word->text);
        if (spelling.meant && word->first && row->karel && spelling.distance < keyword.slips)
            keyword = (Match){word->idea, spelling.distance};
        else if (spelling.meant && spelling.distance == 1 && word->length >= SHORTEST_RESPELT)
            other = (Match){other.slips && other.idea != word->idea ? IDEA_NONE : word->idea, 1};
    }
    return keyword.idea && (keyword.slips == 1 || !other.slips) ? keyword : other;
}

static bool is_letter(char character)
{
    return (character >= 'a' && character <= 'z') || (unsigned char)character >= 0x80;
}

/* Where the second of two words starts that were written as one, like "nenized"; or 0. */
static size_t glued_at(const char *word, size_t length)
{
    if (exact_idea(word, length, PART_ANY))
        return 0;
    for (size_t at = 2; at + 2 <= length; at++) {
        Idea first = exact_idea(word, at, PART_OPENER | PART_CONDITION);
        if (first && first != IDEA_FILLER && exact_idea(word + at, length - at, PART_CONDITION))
            return at;
    }
    return 0;
}

/* The word that a sign of other programming languages stands for, or NULL. */
static const char *word_for_sign(const char *at, const char *key)
{
    switch (*at) {
    case '!': return at[1] ? "not" : NULL;
    case '&': return at[1] == '&' ? NULL : "and";
    case '|': return at[1] == '|' ? NULL : "or";
    case '}': return "end";
    case '{': return at == key ? "begin" : NULL;
    case '*': return at == key && is_letter(at[1]) ? "end" : NULL;
    case '-': return at > key && at[-1] == ' ' && strspn(at + 1, DIGITS) ? "minus" : NULL;
    default: return NULL;
    }
}

Words everyday_split(Arena *arena, const char *loose_key)
{
    ARRAY(const char *) words = {0};
    const char *at = strlen(loose_key) < LONGEST_TEXT ? loose_key : "";
    while (*at) {
        size_t length = 0;
        while (is_letter(at[length]))
            length++;
        size_t glued = glued_at(at, length);
        length = glued ? glued : length ? length : strspn(at, DIGITS);
        const char *word = length ? arena_copy(arena, at, length) : word_for_sign(at, loose_key);
        if (word)
            ARRAY_PUSH(arena, words, word);
        at += length ? length : 1;
    }
    return (Words){words.items, words.count};
}

/* The first words as one, cut short if they are too long to be in the table. */
static size_t join(char text[LONGEST_TEXT], Words words, int count)
{
    size_t length = 0;
    for (int i = 0; i < count; i++)
        for (const char *at = words.items[i]; *at && length + 1 < LONGEST_TEXT; at++)
            text[length++] = *at;
    text[length] = '\0';
    return length;
}

Match everyday_whole(Words words, Part part)
{
    char text[LONGEST_TEXT];
    Idea idea = exact_idea(text, join(text, words, words.count), part);
    return idea ? (Match){idea, 0} : nearest_idea(text, part);
}

static void skip(Words *words, int count)
{
    words->items += count;
    words->count -= count;
}

Match everyday_take(Words *words, Part part)
{
    for (int count = words->count; count > 0; count--) {
        char text[LONGEST_TEXT];
        Match match = {exact_idea(text, join(text, *words, count), part), 0};
        if (!match.idea && count == 1)
            match = nearest_idea(text, part);
        if (match.idea) {
            skip(words, count);
            return match;
        }
    }
    return (Match){0};
}

const char *everyday_take_count(Words *words)
{
    if (words->count == 0 || !strspn(*words->items, DIGITS))
        return NULL;
    const char *digits = *words->items;
    skip(words, 1);
    Words rest = *words;
    if (everyday_take(&rest, PART_COUNT).idea == IDEA_TIMES)
        *words = rest;
    return digits;
}

typedef struct {
    uint64_t ideas;
    const char *numbers;
} Gist;
_Static_assert(IDEA_COUNT <= 64, "a Gist has a bit for each idea");

static Gist gist_of(Arena *arena, const char *loose_key)
{
    Gist gist = {0, ""};
    for (Words words = everyday_split(arena, loose_key); words.count > 0; skip(&words, 1)) {
        const char *word = *words.items;
        Idea idea = exact_idea(word, strlen(word), PART_LINE | PART_CONDITION);
        if (idea && (idea_rows[idea].karel || idea_rows[idea].robotin || idea == IDEA_BACK))
            gist.ideas |= UINT64_C(1) << idea;
        if (strspn(word, DIGITS))
            gist.numbers = arena_printf(arena, "%s %s", gist.numbers, word);
    }
    return gist;
}

bool everyday_contradict(Arena *arena, const char *one, const char *other)
{
    Gist a = gist_of(arena, one);
    Gist b = gist_of(arena, other);
    return (a.ideas & ~b.ideas && b.ideas & ~a.ideas) ||
           (*a.numbers && *b.numbers && strcmp(a.numbers, b.numbers) != 0);
}
