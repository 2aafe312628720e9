/* What karelc needs to know about characters. Text is UTF-8 that may hold stray bytes. */
#ifndef UNICODE_H
#define UNICODE_H

#include "runtime/base/arena.h"

#include <stdbool.h>

enum { UNICODE_STRAY_BYTE = -1 };

int unicode_next_beyond_ascii(const char **at, const char *end);

/* Returns the character at *at, or UNICODE_STRAY_BYTE, and moves past it. */
static inline int unicode_next(const char **at, const char *end)
{
    return (unsigned char)**at < 0x80 ? *(*at)++ : unicode_next_beyond_ascii(at, end);
}

#define UNICODE_BYTE_ORDER_MARK "\xEF\xBB\xBF"

bool unicode_is_ascii(const char *start, const char *end);

/* ASCII is answered here: scanners ask about every character, and paging in utf8proc's tables shows at start-up. */
bool unicode_is_blank_beyond_ascii(int character);
bool unicode_is_word_beyond_ascii(int character);
bool unicode_is_invisible_beyond_ascii(int character);

/* A space of any kind, or a tab. */
static inline bool unicode_is_blank(int character)
{
    if (character >= 0x80)
        return unicode_is_blank_beyond_ascii(character);
    return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

/* A letter, a digit, an accent or an underscore. */
static inline bool unicode_is_word(int character)
{
    if (character >= 0x80)
        return unicode_is_word_beyond_ascii(character);
    int lower = character | 0x20;
    if (lower >= 'a' && lower <= 'z')
        return true;
    return (character >= '0' && character <= '9') || character == '_';
}

/* Takes no room and means nothing, like the soft hyphens that word processors leave. */
static inline bool unicode_is_invisible(int character)
{
    return character >= 0x80 && unicode_is_invisible_beyond_ascii(character);
}

static inline bool unicode_is_trimmed(int character)
{
    return unicode_is_blank(character) || unicode_is_invisible(character);
}

/* A quotation mark or an apostrophe of any shape: straight, curly, low or angled. */
bool unicode_is_quote(int character);

/* The ASCII that a word processor has replaced by this: a hyphen, a quote or an apostrophe. Else 0. */
char unicode_plain_form(int character);

/* False for what could command a terminal or reorder the text round it. */
bool unicode_is_printable(int character);

/* Moves *start and *end past the blanks at either end. */
void unicode_trim(const char **start, const char **end);

/* Columns on a terminal, as unicode_printable() shows the text. */
int unicode_width(const char *start, const char *end);
int text_width(const char *text);

/* A copy that is safe to show: a tab becomes a space, and what else is not printable U+FFFD. */
char *unicode_printable(Arena *arena, const char *start, const char *end);
char *text_printable(Arena *arena, const char *text);

/* A copy that starts with a capital. */
char *text_capitalised(Arena *arena, const char *text);

/* A copy in which only stray bytes become U+FFFD. */
char *unicode_valid(Arena *arena, const char *text);

/* Keys for comparing: lower case, one normal form, trimmed, with single spaces. The loose key also has no accents and
 * only plain hyphens and quotes. */
char *unicode_key(Arena *arena, const char *start, const char *end);
char *unicode_loose_key(Arena *arena, const char *start, const char *end);
char *text_loose_key(Arena *arena, const char *text);

/* The same keys for a short while: all but the longest are put in the room, and take nothing from the arena. */
typedef struct {
    char text[256];
} KeyRoom;
char *unicode_key_in(KeyRoom *room, Arena *arena, const char *start, const char *end);
char *unicode_loose_key_in(KeyRoom *room, Arena *arena, const char *start, const char *end);

#endif
