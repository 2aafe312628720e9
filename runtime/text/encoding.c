#include "runtime/text/encoding.h"

#include "runtime/os/converter.h"
#include "runtime/text/unicode.h"

#include <errno.h>
#include <string.h>

/* A byte that cannot be decoded is kept as two that UTF-8 never allows: 111111xx 10xxxxxx. */
enum { KEPT_HIGH = 0xFC, KEPT_LOW = 0x80, LOW_BITS = 6, LOW_MASK = 0x3F };

const char *encoding_of_mark(const char *bytes, size_t size, size_t *mark_size)
{
    /* UTF-32LE's mark starts with UTF-16LE's, so the longer ones come first. */
    static const struct {
        const char *encoding, *bytes;
        size_t size;
    } marks[] = {
        {"UTF-32LE", "\xFF\xFE\0\0", 4}, {"UTF-32BE", "\0\0\xFE\xFF", 4}, {"UTF-8", UNICODE_BYTE_ORDER_MARK, 3},
        {"UTF-16LE", "\xFF\xFE", 2},     {"UTF-16BE", "\xFE\xFF", 2},
    };
    *mark_size = 0;
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (size >= marks[i].size && memcmp(bytes, marks[i].bytes, marks[i].size) == 0) {
            *mark_size = marks[i].size;
            return marks[i].encoding;
        }
    return NULL;
}

bool encoding_is_kept_byte(const char *text)
{
    return (unsigned char)text[0] >= KEPT_HIGH && ((unsigned char)text[1] & ~LOW_MASK) == KEPT_LOW;
}

bool encoding_is_utf8(const char *encoding)
{
    return strcasecmp(encoding, "UTF-8") == 0 || strcasecmp(encoding, "UTF8") == 0;
}

static char *finish(Converter *converter, Stream *out, Arena *arena, size_t *size)
{
    converter_close(converter, out);
    *size = out->size;
    return stream_close(out, arena);
}

char *encoding_from_utf8(Arena *arena, const char *encoding, char *text, size_t *size)
{
    if (encoding_is_utf8(encoding))
        return text;
    Converter *converter = converter_open(encoding, FROM_UTF8);
    if (!converter)
        return NULL;
    Stream out = {0};
    const char *end = text + *size;
    text += converter_run(converter, text, *size, &out);
    while (end - text >= 2 && (unsigned char)*text >= KEPT_HIGH) {
        stream_byte(&out, ((unsigned char)text[0] - KEPT_HIGH) << LOW_BITS | (text[1] & LOW_MASK));
        text += 2;
        text += converter_run(converter, text, (size_t)(end - text), &out);
    }
    char *bytes = finish(converter, &out, arena, size);
    errno = EILSEQ;
    return text == end ? bytes : NULL;
}

/* 2 for UTF-16, and so on. It is a difference, because a converter may start with a byte-order mark. */
static size_t unit_size(Arena *arena, const char *encoding)
{
    char letters[] = "aa";
    size_t one = 1;
    size_t two = 2;
    encoding_from_utf8(arena, encoding, letters, &one);
    encoding_from_utf8(arena, encoding, letters, &two);
    return two > one ? two - one : 1;
}

char *encoding_to_utf8(Arena *arena, const char *encoding, char *bytes, size_t *size)
{
    if (encoding_is_utf8(encoding))
        return bytes;
    Converter *converter = converter_open(encoding, TO_UTF8);
    if (!converter)
        return NULL;
    Stream out = {0};
    const char *end = bytes + *size;
    bytes += converter_run(converter, bytes, *size, &out);
    /* A whole unit is passed over, or every later one would be read out of step. */
    for (size_t unit = bytes < end ? unit_size(arena, encoding) : 0; bytes < end;) {
        for (size_t i = 0; i < unit && bytes < end; i++, bytes++) {
            stream_byte(&out, KEPT_HIGH | (unsigned char)*bytes >> LOW_BITS);
            stream_byte(&out, KEPT_LOW | (*bytes & LOW_MASK));
        }
        bytes += converter_run(converter, bytes, (size_t)(end - bytes), &out);
    }
    return finish(converter, &out, arena, size);
}
