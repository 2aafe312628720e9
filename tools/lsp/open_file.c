#include "tools/lsp/open_file.h"

#include "runtime/base/min_max.h"
#include "runtime/base/stream.h"
#include "runtime/base/words.h"
#include "runtime/run/report.h"
#include "runtime/text/unicode.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_OF_ONE_UNIT = 0xFFFF };

static char *copy_of(const char *text, size_t size)
{
    char *copy = calloc(1, size + 1);
    if (!copy)
        out_of_memory();
    return memcpy(copy, text, size);
}

OpenFile *open_file_new(const char *uri, const char *language, Units units)
{
    OpenFile *file = malloc(sizeof *file);
    if (!file)
        out_of_memory();
    *file = (OpenFile){.uri = copy_of(uri, strlen(uri)), .units = units, .options = {.entry_optional = true}};
    file->options.language = 1 + word_index(language, language_names);
    arrput(file->lines, copy_of("", 0));
    return file;
}

void open_file_free(OpenFile *file)
{
    for (int i = 0; i < arrlen(file->lines); i++)
        free(file->lines[i]);
    arrfree(file->lines);
    arena_free(file->arena);
    free(file->uri);
    free(file);
}

/* Moves past one character, and returns its size in the units. */
static int take_character(Units units, const char **at, const char *end)
{
    const char *start = *at;
    int character = unicode_next(at, end);
    if (units == UNITS_UTF8)
        return (int)(*at - start);
    return units == UNITS_UTF16 && character > LAST_OF_ONE_UNIT ? 2 : 1;
}

typedef struct {
    int line, byte; /* the line is -1 for a malformed position */
} Spot;

static Spot spot_at_end(const OpenFile *file)
{
    return (Spot){(int)arrlen(file->lines) - 1, (int)strlen(arrlast(file->lines))};
}

static Spot spot_of(const OpenFile *file, json_t *position)
{
    json_int_t line = 0;
    json_int_t character = 0;
    if (json_unpack(position, "{sI sI}", "line", &line, "character", &character) != 0 || line < 0 || character < 0)
        return (Spot){-1, 0};
    if (line >= arrlen(file->lines))
        return spot_at_end(file);
    const char *start = file->lines[line];
    const char *at = start;
    for (const char *end = strchr(start, '\0'); character > 0 && at < end;)
        character -= take_character(file->units, &at, end);
    return (Spot){(int)line, (int)(at - start)};
}

/* With LF for every line end. A zero byte, and DOS's mark of a file's end, become what takes the same room. */
static void write_plainly(Stream *out, const char *text, size_t size)
{
    for (const char *at = text; at < text + size; at++) {
        if (*at == '\r' && at[1] == '\n')
            continue;
        bool ends_file = *at == CTRL_Z && at + 1 + strspn(at + 1, "\r\n") == text + size;
        stream_byte(out, *at == '\r' ? '\n' : ends_file ? ' ' : *at ? *at : '\1');
    }
}

static void replace_lines(OpenFile *file, int first, int last, const char *text)
{
    int count = 1;
    for (const char *at = text; (at = strchr(at, '\n')); at++)
        count++;
    for (int i = first; i <= last; i++)
        free(file->lines[i]);
    size_t more = (size_t)MAX(0, count - (last - first + 1));
    size_t fewer = (size_t)MAX(0, last - first + 1 - count);
    if (more)
        arrinsn(file->lines, first, more);
    if (fewer)
        arrdeln(file->lines, first, fewer);
    for (int i = 0; i < count; i++) {
        size_t length = strcspn(text, "\n");
        file->lines[first + i] = copy_of(text, length);
        text += length + 1;
    }
}

bool open_file_change(OpenFile *file, json_t *change)
{
    json_t *range = json_object_get(change, "range");
    bool whole = !range || json_is_null(range);
    Spot start = whole ? (Spot){0, 0} : spot_of(file, json_object_get(range, "start"));
    Spot end = whole ? spot_at_end(file) : spot_of(file, json_object_get(range, "end"));
    const char *text = NULL;
    size_t size = 0;
    if (json_unpack(change, "{ss%}", "text", &text, &size) != 0 || start.line < 0 || end.line < start.line ||
        (end.line == start.line && end.byte < start.byte))
        return false;
    if (strchr(text, '\n'))
        file->crlf = strstr(text, "\r\n") != NULL;
    Arena *scratch = arena_new();
    Stream out = {0};
    stream_write(&out, file->lines[start.line], (size_t)start.byte);
    write_plainly(&out, text, size);
    stream_put(&out, file->lines[end.line] + end.byte);
    replace_lines(file, start.line, end.line, stream_close(&out, scratch));
    arena_free(scratch);
    return true;
}

void open_file_analyse(OpenFile *file)
{
    arena_free(file->arena);
    file->arena = arena_new();
    file->line_starts = ARENA_NEW(file->arena, int, arrlen(file->lines));
    Stream out = {0};
    for (int i = 0; i < arrlen(file->lines); i++) {
        if (i > 0)
            stream_byte(&out, '\n');
        file->line_starts[i] = (int)out.size;
        stream_put(&out, file->lines[i]);
    }
    Source *source = source_of_text(file->arena, file->uri, stream_close(&out, file->arena));
    source->encoding_origin = ENCODING_FROM_MARK; /* The editor has decoded it, so --encoding is no advice. */
    file->source = source;
    file->analysis = edit_analyse(file->arena, source, file->options);
}

int open_file_offset(const OpenFile *file, json_t *position)
{
    Spot spot = spot_of(file, position);
    return spot.line < 0 ? -1 : file->line_starts[spot.line] + spot.byte;
}

static json_t *position_of(const OpenFile *file, int offset)
{
    int line = 0;
    for (int past = (int)arrlen(file->lines); past - line > 1;) {
        int middle = line + (past - line) / 2;
        *(file->line_starts[middle] <= offset ? &line : &past) = middle;
    }
    int character = 0;
    const char *end = file->source->text + offset;
    for (const char *at = file->source->text + file->line_starts[line]; at < end;)
        character += take_character(file->units, &at, end);
    return json_pack("{si si}", "line", line, "character", character);
}

json_t *open_file_range(const OpenFile *file, Range range)
{
    return json_pack("{so so}", "start", position_of(file, range.start), "end", position_of(file, range.end));
}

json_t *open_file_edit(const OpenFile *file, Range range, const char *text)
{
    Stream out = {0};
    for (; *text; text++) {
        if (*text == '\n' && file->crlf)
            stream_byte(&out, '\r');
        stream_byte(&out, *text);
    }
    Arena *scratch = arena_new();
    json_t *edit = json_pack("{so so}", "range", open_file_range(file, range), "newText",
                             json_of_text(stream_close(&out, scratch)));
    arena_free(scratch);
    return edit;
}
