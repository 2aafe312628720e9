/* For Windows and the browser, which know code pages by number, and UTF-16 and UTF-32 not at all. One character is
 * converted at a time, because Windows' functions do not say where they failed. */
#include "runtime/os/converter.h"

#include "runtime/os/code_page.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { BYTE_ORDER_MARK = 0xFEFF, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, FIRST_PAIRED = 0x10000 };

typedef struct {
    unsigned code_page;
    size_t unit; /* 2 for UTF-16, 4 for UTF-32, and 0 for a code page */
    bool big_endian, adds_mark;
} Encoding;

struct Converter {
    Encoding encoding;
    Conversion conversion;
};

/* Names are looked up in capitals, with only their letters and digits. */
static const struct {
    const char *name;
    Encoding encoding;
} named[] = {
    {"UTF16", {.unit = 2, .adds_mark = true}},
    {"UTF16LE", {.unit = 2}},
    {"UTF16BE", {.unit = 2, .big_endian = true}},
    {"UTF32", {.unit = 4, .adds_mark = true}},
    {"UTF32LE", {.unit = 4}},
    {"UTF32BE", {.unit = 4, .big_endian = true}},
    {"ASCII", {.code_page = 20127}},
    {"USASCII", {.code_page = 20127}},
    {"LATIN1", {.code_page = 28591}},
    {"LATIN2", {.code_page = 28592}},
    {"LATIN9", {.code_page = 28605}},
    {"KOI8R", {.code_page = 20866}},
    {"KOI8U", {.code_page = 21866}},
    {"MACINTOSH", {.code_page = 10000}},
    {"MACCENTRALEUROPE", {.code_page = 10029}},
    {"SHIFTJIS", {.code_page = 932}},
    {"GBK", {.code_page = 936}},
    {"BIG5", {.code_page = 950}},
};

static const struct {
    const char *prefix;
    unsigned added;
} numbered[] = {{"WINDOWS", 0}, {"CP", 0}, {"IBM", 0}, {"ISO8859", 28590}};

static bool find_encoding(const char *name, Encoding *encoding)
{
    char key[32] = "";
    for (size_t length = 0; *name && length + 1 < sizeof key; name++)
        if (!strchr("-_ ", *name))
            key[length++] = (char)toupper((unsigned char)*name);
    for (int i = 0; i < COUNT_OF(named); i++)
        if (strcmp(key, named[i].name) == 0) {
            *encoding = named[i].encoding;
            return encoding->unit || code_page_exists(encoding->code_page);
        }
    for (int i = 0; i < COUNT_OF(numbered); i++) {
        const char *digits = key + strlen(numbered[i].prefix);
        if (!starts_with(key, numbered[i].prefix) || !isdigit((unsigned char)*digits))
            continue;
        char *end = NULL;
        *encoding = (Encoding){.code_page = numbered[i].added + strtoul(digits, &end, 10)};
        return !*end && code_page_exists(encoding->code_page);
    }
    return false;
}

Converter *converter_open(const char *encoding, Conversion conversion)
{
    Converter found = {.conversion = conversion};
    if (!find_encoding(encoding, &found.encoding)) {
        errno = EINVAL;
        return NULL;
    }
    Converter *converter = allocated(malloc(sizeof *converter));
    return memcpy(converter, &found, sizeof found);
}

static int read_unit(const Encoding *encoding, const char *bytes)
{
    unsigned unit = 0;
    for (size_t i = 0; i < encoding->unit; i++)
        unit = unit << 8 | (unsigned char)bytes[encoding->big_endian ? i : encoding->unit - 1 - i];
    return (int)unit;
}

/* Returns how many bytes the character took, or 0 if they are none. */
static size_t read_character(const Encoding *encoding, const char *bytes, size_t size, int *character)
{
    if (!encoding->unit)
        return code_page_read(encoding->code_page, bytes, size, character);
    *character = size >= encoding->unit ? read_unit(encoding, bytes) : -1;
    int next = encoding->unit == 2 && size >= 4 ? read_unit(encoding, bytes + 2) : 0;
    if ((*character & ~0x3FF) != HIGH_SURROGATE || (next & ~0x3FF) != LOW_SURROGATE)
        return utf8proc_codepoint_valid(*character) ? encoding->unit : 0;
    *character = FIRST_PAIRED + ((*character - HIGH_SURROGATE) << 10) + next - LOW_SURROGATE;
    return 4;
}

static void write_unit(const Encoding *encoding, int unit, Stream *out)
{
    for (size_t i = 0; i < encoding->unit; i++)
        stream_byte(out, unit >> 8 * (encoding->big_endian ? encoding->unit - 1 - i : i));
}

static bool write_character(Encoding *encoding, int character, Stream *out)
{
    if (!encoding->unit) {
        char bytes[2];
        int size = code_page_write(encoding->code_page, character, bytes);
        stream_write(out, bytes, (size_t)size);
        return size > 0;
    }
    if (encoding->adds_mark)
        write_unit(encoding, BYTE_ORDER_MARK, out);
    encoding->adds_mark = false;
    if (encoding->unit == 2 && character >= FIRST_PAIRED) {
        write_unit(encoding, HIGH_SURROGATE + ((character - FIRST_PAIRED) >> 10), out);
        character = LOW_SURROGATE + (character & 0x3FF);
    }
    write_unit(encoding, character, out);
    return true;
}

static size_t convert_character(Converter *converter, const char *bytes, size_t size, Stream *out)
{
    int character = 0;
    if (converter->conversion == FROM_UTF8) {
        utf8proc_ssize_t taken = utf8proc_iterate((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)size, &character);
        return taken > 0 && write_character(&converter->encoding, character, out) ? (size_t)taken : 0;
    }
    size_t taken = read_character(&converter->encoding, bytes, size, &character);
    utf8proc_uint8_t utf8[4];
    if (taken)
        stream_write(out, utf8, (size_t)utf8proc_encode_char(character, utf8));
    return taken;
}

size_t converter_run(Converter *converter, const char *bytes, size_t size, Stream *out)
{
    size_t done = 0;
    for (size_t taken = 1; done < size && taken > 0; done += taken)
        taken = convert_character(converter, bytes + done, size - done, out);
    return done;
}

void converter_close(Converter *converter, Stream *out)
{
    (void)out;
    free(converter);
}
