#include "tools/studio/text/file_version.h"

#include "runtime/base/bounds.h"
#include "runtime/base/min_max.h"
#include "runtime/os/files.h"
#include "runtime/text/decode.h"
#include "runtime/text/encoding.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"

#include <errno.h>
#include <string.h>

enum { LINES_SEARCHED = 100 };

typedef struct {
    Bytes text;
    const char *end; /* empty for the last */
} SavedLine;
typedef ARRAY(SavedLine) SavedLines;

unsigned long long text_hash(const char *text)
{
    unsigned long long hash = 0xCBF29CE484222325; /* FNV-1a */
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3;
    return hash | 1;
}

static const Source *decode(Bytes bytes, const char *path, const char *encoding, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    return source_decode(path, arena_copy(arena, bytes.start, bytes.size), bytes.size, encoding, diagnostics);
}

const Source *version_decode(const FileVersion *version, Arena *arena, const char *path, const char *encoding)
{
    return decode(version->bytes, path, encoding, &(Diagnostics){.arena = arena});
}

FileVersion *version_read(const char *path, const char *encoding)
{
    Arena *arena = arena_new();
    FileVersion *version = ARENA_NEW(arena, FileVersion, 1);
    *version = (FileVersion){arena, .stamp = file_stamp(path)};
    Diagnostics diagnostics = {.arena = arena};
    if (file_kind(path) == FILE_SPECIAL) {
        version->error = _("it is not an ordinary file");
        return version;
    }
    version->bytes.start = file_read(arena, path, (size_t)MOST_FILE_MIB << 20, &version->bytes.size);
    if (version->bytes.start)
        version->source = decode(version->bytes, path, encoding, &diagnostics);
    else if (errno == EFBIG)
        version->error = arena_printf(arena, _("this file is larger than the limit of %d MiB"), MOST_FILE_MIB);
    else if (errno != ENOENT)
        version->error = arena_printf(arena, "%s", file_error_cause());
    if (diagnostics.errors)
        version->error = diagnostics_first_error(&diagnostics)->message;
    return version;
}

void version_free(FileVersion *version)
{
    if (version)
        arena_free(version->arena);
}

static const char *line_end_at(const char *at)
{
    if (*at == '\r')
        return at[1] == '\n' ? "\r\n" : "\r";
    return *at ? "\n" : "";
}

static SavedLines lines_of(Arena *arena, const char *text)
{
    SavedLines lines = {0};
    for (const char *end = "\n"; *end;) {
        size_t size = strcspn(text, "\r\n");
        end = line_end_at(text + size);
        ARRAY_PUSH(arena, lines, (SavedLine){{text, size}, end});
        text += size + strlen(end);
    }
    return lines;
}

static bool same_text(const SavedLine *one, const SavedLine *other)
{
    return one->text.size == other->text.size && memcmp(one->text.start, other->text.start, one->text.size) == 0;
}

static void take_end(SavedLine *line, const SavedLine *old)
{
    if (*line->end && *old->end)
        line->end = old->end;
}

/* Lines are paired from the bottom while they agree, and then from the top. One that has no like keeps the end of the
 * line whose place it has. */
static void take_ends(SavedLines lines, SavedLines old)
{
    for (; MIN(lines.count, old.count) > 0 && same_text(&lines.items[lines.count - 1], &old.items[old.count - 1]);)
        take_end(&lines.items[--lines.count], &old.items[--old.count]);
    int next = 0;
    ARRAY_EACH (SavedLine, line, lines) {
        int last = MIN(old.count, next + LINES_SEARCHED);
        int like = next;
        while (like < last && !same_text(line, &old.items[like]))
            like++;
        if (next < old.count)
            take_end(line, &old.items[like < last ? like : next]);
        next = like < last ? like + 1 : next;
    }
}

/* With its line ends, and with the Ctrl-Z by which DOS ended a file cut off into the tail. */
static const char *as_saved(Arena *arena, const FileVersion *old, const char **tail)
{
    size_t size = old->bytes.size;
    char *text = encoding_to_utf8(arena, old->source->encoding, arena_copy(arena, old->bytes.start, size), &size);
    text += old->source->had_mark ? strlen(UNICODE_BYTE_ORDER_MARK) : 0;
    char *end = text;
    for (const char *at = old->source->text; *at; at++)
        end += *at == '\n' ? strlen(line_end_at(end)) : 1;
    *tail = arena_printf(arena, "%s", end);
    *end = '\0';
    return text;
}

bool version_save(const char *path, const Source *text, const FileVersion *old)
{
    Arena *arena = arena_new();
    SavedLines lines = lines_of(arena, text->text);
    for (int i = 0; i + 1 < lines.count; i++)
        lines.items[i].end = text->line_end;
    const char *tail = "";
    if (old && old->source)
        take_ends(lines, lines_of(arena, as_saved(arena, old, &tail)));
    Stream out = {0};
    ARRAY_EACH (const SavedLine, line, lines) {
        stream_write(&out, line->text.start, line->text.size);
        /* CR and then LF would be read as one line end. */
        bool would_join = out.size > 0 && out.text[out.size - 1] == '\r' && *line->end == '\n';
        stream_put(&out, would_join ? "\r" : line->end);
    }
    stream_put(&out, tail);
    Source form = *text;
    form.line_end = "\n";
    bool saved = source_save(path, stream_close(&out, arena), &form, NULL);
    int cause = errno;
    arena_free(arena);
    errno = cause;
    return saved;
}

static bool can_encode(const char *encoding, const char *start, const char *end)
{
    Arena *arena = arena_new();
    size_t size = (size_t)(end - start);
    bool can = encoding_from_utf8(arena, encoding, arena_copy(arena, start, size), &size);
    arena_free(arena);
    return can;
}

Span version_lacking(const Source *text)
{
    /* Opening a converter is slow, so each letter of the usual alphabets is tried only once. */
    bool has[0x800] = {0};
    for (const char *start = text->text, *end = start; start < text->end; start = end) {
        int character = unicode_next(&end, text->end);
        bool usual = character >= 0 && character < COUNT_OF(has);
        end += encoding_is_kept_byte(start);
        if (usual && has[character])
            continue;
        if (!can_encode(text->encoding, start, end))
            return (Span){text, start, end};
        if (usual)
            has[character] = true;
    }
    return (Span){0};
}
