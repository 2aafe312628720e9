#include "runtime/text/text.h"

#include <stdint.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xFFFD, MINUS_SIGN = 0x2212, MOST_GROWTH = 3 /* a stray byte becomes three */ };
enum { LATIN_START = 0xC0, LATIN_END = 0x180 }; /* from À to ſ: all that Czech, Slovak and Spanish add to ASCII */

int unicode_next_beyond_ascii(const char **at, const char *end)
{
    utf8proc_int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*at, end - *at, &character);
    *at += size > 0 ? size : 1;
    return size > 0 ? character : UNICODE_STRAY_BYTE;
}

bool unicode_is_ascii(const char *start, const char *end)
{
    while (start < end && (unsigned char)*start < 0x80)
        start++;
    return start == end;
}

bool unicode_is_blank_beyond_ascii(int character)
{
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
}

bool unicode_is_word_beyond_ascii(int character)
{
    utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

bool unicode_is_invisible_beyond_ascii(int character)
{
    return utf8proc_get_property(character)->ignorable;
}

bool unicode_is_printable(int character)
{
    if (character < 0x80)
        return character >= ' ' && character != 0x7F;
    if ((character & 0xFFFE) == 0xFFFE) /* Never characters, and XML forbids the first two. */
        return false;
    utf8proc_category_t category = utf8proc_category(character);
    return category < UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_CO;
}

char unicode_plain_form(int character)
{
    if (character < 0x80)
        return 0;
    if (character == MINUS_SIGN || utf8proc_category(character) == UTF8PROC_CATEGORY_PD)
        return '-';
    if ((character >= u'‘' && character <= u'‛') || character == u'′' || character == u'´')
        return '\'';
    if ((character >= u'“' && character <= u'‟') || character == u'″' || character == u'«' || character == u'»')
        return '"';
    return 0;
}

bool unicode_is_quote(int character)
{
    int plain = character < 0x80 ? character : unicode_plain_form(character);
    return plain == '"' || plain == '\'';
}

void unicode_trim(const char **start, const char **end)
{
    const char *first = *start;
    for (const char *next = first; first < *end && unicode_is_trimmed(unicode_next(&next, *end));)
        first = next;
    if (first == *end) {
        *end = *start;
        return;
    }
    *start = first;
    if ((unsigned char)(*end)[-1] < 0x80 && !unicode_is_trimmed((*end)[-1]))
        return;
    const char *last = first;
    for (const char *at = first; at < *end;)
        if (!unicode_is_trimmed(unicode_next(&at, *end)))
            last = at;
    *end = last;
}

static int as_shown(int character)
{
    if (character == '\t')
        return ' ';
    return unicode_is_printable(character) ? character : REPLACEMENT;
}

int unicode_width(const char *start, const char *end)
{
    int width = 0;
    while (start < end) {
        int character = as_shown(unicode_next(&start, end));
        width += character < 0x80 ? 1 : utf8proc_charwidth(character);
    }
    return width;
}

int text_width(const char *text)
{
    return unicode_width(text, strchr(text, '\0'));
}

static char *map_characters(Arena *arena, const char *start, const char *end, int (*map)(int))
{
    size_t size = 0;
    for (const char *at = start; at < end; at++)
        size += *at >= ' ' && *at < 0x7F ? 1 : MOST_GROWTH;
    char *copy = arena_alloc(arena, size + 1);
    char *to = copy;
    while (start < end) {
        int character = map(unicode_next(&start, end));
        if (character < 0x80)
            *to++ = (char)character;
        else
            to += utf8proc_encode_char(character, (utf8proc_uint8_t *)to);
    }
    *to = '\0';
    return copy;
}

char *unicode_printable(Arena *arena, const char *start, const char *end)
{
    return map_characters(arena, start, end, as_shown);
}

char *text_printable(Arena *arena, const char *text)
{
    return unicode_printable(arena, text, strchr(text, '\0'));
}

static int as_valid(int character)
{
    return character == UNICODE_STRAY_BYTE ? REPLACEMENT : character;
}

char *text_capitalised(Arena *arena, const char *text)
{
    const char *rest = text;
    int first = *text ? unicode_next(&rest, strchr(text, '\0')) : UNICODE_STRAY_BYTE;
    utf8proc_uint8_t capital[5] = {0};
    if (first != UNICODE_STRAY_BYTE)
        utf8proc_encode_char(utf8proc_toupper(first), capital);
    return arena_printf(arena, "%s%s", (const char *)capital, *capital ? rest : text);
}

char *unicode_valid(Arena *arena, const char *text)
{
    return map_characters(arena, text, text + strlen(text), as_valid);
}

static int as_key(int character)
{
    if (unicode_is_blank(character))
        return ' ';
    return character >= 'A' && character <= 'Z' ? character | 0x20 : as_valid(character);
}

static int as_loose_key(int character)
{
    char plain = unicode_plain_form(character);
    return plain ? plain : as_key(character);
}

static char *squeeze_spaces(char *text)
{
    char *to = text;
    for (const char *at = text; *at; at++) {
        bool is_surplus = *at == ' ' && (to == text || at[1] == ' ' || at[1] == '\0');
        if (!is_surplus)
            *to++ = *at;
    }
    *to = '\0';
    return text;
}

static char *any_key(Arena *arena, const char *start, const char *end, bool loose)
{
    char *mapped = map_characters(arena, start, end, loose ? as_loose_key : as_key);
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)mapped, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE |
                     (loose ? UTF8PROC_STRIPMARK : 0));
    return squeeze_spaces(arena_adopt(arena, folded));
}

/* utf8proc takes ten times as long, so what it makes of each Latin letter is kept: its bytes, the first lowest. The
 * grader's thread asks too, so they are stored in one move. */
static uint32_t latin_letter_key(Arena *arena, int character, const char *start, const char *end, bool loose)
{
    static _Atomic uint32_t known[2][LATIN_END];
    uint32_t bytes = known[loose][character];
    if (bytes)
        return bytes;
    const char *key = any_key(arena, start, end, loose);
    for (int i = 0; i < MOST_GROWTH && key[i]; i++)
        bytes |= (uint32_t)(unsigned char)key[i] << 8 * i;
    known[loose][character] = bytes;
    return bytes;
}

/* NULL for other scripts. */
static char *latin_key(char *key, Arena *arena, const char *start, const char *end, bool loose)
{
    char *to = key;
    for (const char *at = start; at < end;) {
        const char *letter = at;
        int character = unicode_next(&at, end);
        if (character >= 0 && character < 0x80) {
            *to++ = (char)as_key(character);
            continue;
        }
        if (character < LATIN_START || character >= LATIN_END)
            return NULL;
        for (uint32_t bytes = latin_letter_key(arena, character, letter, at, loose); bytes; bytes >>= 8)
            *to++ = (char)(bytes & 0xFF);
    }
    *to = '\0';
    return squeeze_spaces(key);
}

static char *make_key(KeyRoom *room, Arena *arena, const char *start, const char *end, bool loose)
{
    size_t size = 2 * (size_t)(end - start) + 1;
    char *key =
        latin_key(room && size <= sizeof room->text ? room->text : arena_alloc(arena, size), arena, start, end, loose);
    return key ? key : any_key(arena, start, end, loose);
}

char *unicode_key_in(KeyRoom *room, Arena *arena, const char *start, const char *end)
{
    return make_key(room, arena, start, end, false);
}

char *unicode_loose_key_in(KeyRoom *room, Arena *arena, const char *start, const char *end)
{
    return make_key(room, arena, start, end, true);
}

char *unicode_key(Arena *arena, const char *start, const char *end)
{
    return unicode_key_in(NULL, arena, start, end);
}

char *unicode_loose_key(Arena *arena, const char *start, const char *end)
{
    return unicode_loose_key_in(NULL, arena, start, end);
}

char *text_loose_key(Arena *arena, const char *text)
{
    return unicode_loose_key(arena, text, strchr(text, '\0'));
}
