#include "runtime/text/text.h"

#include "runtime/os/converter.h"
#include "runtime/os/files.h"

#include <errno.h>

/* A byte that cannot be decoded is kept as two that UTF-8 never allows: 111111xx 10xxxxxx. */
enum { KEPT_HIGH = 0xFC, KEPT_LOW = 0x80, LOW_BITS = 6, LOW_MASK = 0x3F };

/* The encoding that a byte-order mark at the start names, or NULL. */
static const char *encoding_of_mark(const char *bytes, size_t size, size_t *mark_size)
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

static bool encoding_is_utf8(const char *encoding)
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

/* How a file with no byte-order mark is read. */
static Source *unmarked_source(Arena *arena, const char *name, const char *encoding)
{
    Source *source = source_of_text(arena, name, "");
    if (encoding) {
        source->encoding = encoding;
        source->encoding_origin = ENCODING_FROM_OPTION;
    } else if (encoding_of_ending(name)) {
        source->encoding = encoding_of_ending(name);
        source->encoding_origin = ENCODING_FROM_EXTENSION;
    }
    return source;
}

static const char *line_end_of(const char *text)
{
    if (strstr(text, "\r\n"))
        return "\r\n";
    return strchr(text, '\r') && !strchr(text, '\n') ? "\r" : "\n";
}

static void report_zero_bytes(const Source *source, Diagnostics *diagnostics)
{
    report_error(diagnostics, (Span){.source = source}, _("this is not a plain text file: it holds zero bytes"));
    if (source->encoding_origin == ENCODING_FROM_MARK)
        report_help(diagnostics, _("save it as plain text in UTF-8"));
    else
        report_help(diagnostics,
                    _("it was read as %s; save it as plain text in UTF-8, or if it is UTF-16, pass --encoding UTF-16LE "
                      "or --encoding UTF-16BE"),
                    source->encoding);
}

/* In settings, Word's Shift+Enter and its kin mostly stand inside a statement. They end a line only before a key. */
static void join_soft_lines(char *text)
{
    for (char *end; *(end = text + line_size(text));) {
        text = end + line_end_size(end);
        bool is_soft = *end != '\n' && *end != '\r';
        bool key_follows = text[strspn(text, "abcdefghijklmnopqrstuvwxyz-")] == ':';
        if (is_soft && !key_follows)
            memset(end, ' ', (size_t)(text - end));
    }
}

const Source *source_decode(const char *name, const char *bytes, size_t size, const char *encoding,
                            Diagnostics *diagnostics)
{
    Source *source = unmarked_source(diagnostics->arena, name, encoding);
    size_t mark_size = 0;
    const char *marked = encoding_of_mark(bytes, size, &mark_size);
    if (marked) {
        source->encoding = marked;
        source->encoding_origin = ENCODING_FROM_MARK;
    }
    char *text =
        encoding_to_utf8(diagnostics->arena, source->encoding, arena_copy(diagnostics->arena, bytes, size), &size);
    if (!text) {
        report_error(diagnostics, (Span){0}, _("there is no encoding named '%s'"), source->encoding);
        report_help(diagnostics, _("common ones are UTF-8, UTF-16, WINDOWS-1250 and WINDOWS-1252"));
        return NULL;
    }
    if (strlen(text) != size) {
        report_zero_bytes(source, diagnostics);
        return NULL;
    }
    source->had_mark = starts_with(text, UNICODE_BYTE_ORDER_MARK);
    text += source->had_mark ? strlen(UNICODE_BYTE_ORDER_MARK) : 0;
    if (file_ends_in(name, ENDING_INI))
        join_soft_lines(text);
    source->line_end = line_end_of(text);
    source->as_saved = text;
    source->text = text_with_plain_line_ends(diagnostics->arena, text);
    source->end = strchr(source->text, '\0');
    return source;
}

const Source *source_load(const char *path, const char *encoding, Diagnostics *diagnostics)
{
    size_t size = 0;
    char *bytes = file_read(diagnostics->arena, path, (size_t)MOST_FILE_MIB << 20, &size);
    const char *name = strcmp(path, "-") == 0 ? "<stdin>" : path;
    if (bytes)
        return source_decode(name, bytes, size, encoding, diagnostics);
    bool missing = errno == ENOENT;
    if (errno == EFBIG)
        report_error(diagnostics, span_of_file(diagnostics->arena, name),
                     _("this file is larger than the limit of %d MiB"), MOST_FILE_MIB);
    else
        report_file_error(diagnostics, name, _("cannot read this file: %s"));
    if (missing && file_exists(arena_printf(diagnostics->arena, "%s.txt", path)))
        report_help(diagnostics, _("there is %s.txt: Notepad adds that ending, and Windows hides it"), path);
    return NULL;
}

bool source_save(const char *path, const char *text, const Source *like, const char *encoding)
{
    Arena *arena = arena_new();
    const Source *form = like ? like : unmarked_source(arena, path, encoding);
    Stream out = {0};
    stream_put(&out, form->had_mark ? UNICODE_BYTE_ORDER_MARK : "");
    for (; *text; text++)
        if (*text == '\n')
            stream_put(&out, form->line_end);
        else
            stream_byte(&out, *text);
    char *utf8 = stream_close(&out, arena);
    char *bytes = encoding_from_utf8(arena, form->encoding, utf8, &out.size);
    /* The converter to plain "UTF-16" adds a mark of its own accord. */
    size_t unwanted = 0;
    if (bytes && like && !like->had_mark)
        encoding_of_mark(bytes, out.size, &unwanted);
    bool saved = bytes && file_save(path, bytes + unwanted, out.size - unwanted, false);
    arena_free(arena);
    return saved;
}

void report_how_it_was_read(Diagnostics *diagnostics)
{
    Span span = diagnostics->latest->span;
    const Source *source = span.source;
    if (source->encoding_origin == ENCODING_FROM_MARK || encoding_is_utf8(source->encoding))
        return;
    if (span.start ? unicode_is_ascii(span.start, span.end) : unicode_is_ascii(source->text, source->end))
        return;
    report_help(diagnostics,
                _("the file was read as %s; if its letters look wrong, pass --encoding UTF-8, --encoding "
                  "WINDOWS-1250 for Czech, --encoding CP852 for Czech from DOS, or --encoding WINDOWS-1252 for "
                  "Spanish"),
                source->encoding);
}

bool source_check_text(Span span, Diagnostics *diagnostics)
{
    Span stray = span_first_stray_byte(span);
    if (!stray.start)
        return true;
    const char *encoding = span.source->encoding;
    report_error(diagnostics, stray, _("this is not %s text"), encoding);
    if (span.source->encoding_origin == ENCODING_FROM_MARK)
        report_help(diagnostics,
                    _("the file was read as %s, which its byte-order mark names: type this character again"), encoding);
    else if (encoding_is_utf8(encoding))
        report_help(
            diagnostics,
            _("the file was read as UTF-8; if its letters look wrong, save it as UTF-8, or pass --encoding "
              "WINDOWS-1250 for Czech, --encoding CP852 for Czech from DOS, or --encoding WINDOWS-1252 for Spanish"));
    else
        report_how_it_was_read(diagnostics);
    return false;
}
