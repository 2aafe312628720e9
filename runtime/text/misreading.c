#include "runtime/text/misreading.h"

#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"

#include <string.h>

enum { MOST_BYTES_READ = 20000 };

static bool is_stray(int character)
{
    return character == UNICODE_STRAY_BYTE;
}

/* What Czech letters in Windows-1250 make where they happen to be valid UTF-8: ĚŽ is U+030E. */
static bool is_accidental(int character)
{
    bool common_accent = character >= 0x300 && character <= 0x30C;
    bool cyrillic = character >= 0x400 && character <= 0x457;
    return character >= 0x200 && character < 0x2000 && !common_accent && !cyrillic;
}

/* Beyond what Czech, Slovak and Spanish need. Ä, Ĺ and Ô are left out: they are mostly signs of a wrong code page. */
static bool is_unusual(int character)
{
    static const char usual[] = "áäčďéěíĺľňñóôřŕšťúůüýžÁČĎÉĚÍĽŇÑÓŘŔŠŤÚŮÝŽ¿¡«»„“”–…°\u00A0\u00AD";
    for (const char *at = usual; character >= 0x80 && *at;)
        if (unicode_next(&at, usual + strlen(usual)) == character)
            return false;
    return character >= 0x80 || is_stray(character);
}

static bool holds(Span span, bool (*test)(int))
{
    while (span.start < span.end)
        if (test(unicode_next(&span.start, span.end)))
            return true;
    return false;
}

/* A garbled letter can cause an error far from itself, as in a call of the name that holds it. */
static bool looks_garbled(Span span)
{
    const Source *source = span.source;
    Span whole = {source, source->text, source->end};
    if (span_length(whole) >
        MOST_BYTES_READ) /* It is read again for every error, and an editor asks after every key. */
        whole.end = span_whole_line((Span){source, whole.start + MOST_BYTES_READ, NULL}).start;
    if (holds(span, is_stray))
        return true;
    if (source->encoding_origin == ENCODING_FROM_MARK)
        return false;
    if (source->encoding_origin == ENCODING_DEFAULT)
        return holds(span.start ? span : whole, is_accidental);
    return holds(whole, is_unusual) || holds(span, is_unusual);
}

const char *misreading_advice(Arena *arena, Span span)
{
    if (!span.source || !looks_garbled(span))
        return NULL;
    switch (span.source->encoding_origin) {
    case ENCODING_FROM_MARK:
        return arena_printf(arena,
                            _("the file was read as %s, which its byte-order mark names: type this character again"),
                            span.source->encoding);
    case ENCODING_FROM_OPTION:
        return arena_printf(arena,
                            _("the file was read as %s, as --encoding says; if its letters look wrong, pass its own "
                              "encoding: the common ones are UTF-8, WINDOWS-1250, CP852 and WINDOWS-1252"),
                            span.source->encoding);
    case ENCODING_FROM_EXTENSION:
        return _("a .K99 file is read as Windows-1250; if its letters look wrong, pass --encoding UTF-8, or "
                 "--encoding CP852 for a file from DOS");
    default:
        return _("the file was read as UTF-8; if its letters look wrong, save it as UTF-8, or pass --encoding "
                 "WINDOWS-1250 for Czech, --encoding CP852 for Czech from DOS, or --encoding WINDOWS-1252 for Spanish");
    }
}
