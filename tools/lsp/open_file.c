/* The protocol names a place by its line and its character, so the server must count as the client does, or every later
 * change lands in the wrong place. The client's text is therefore kept as it is, in the client's lines, which only CR
 * and LF end. The text that is analysed is made from it after each change, and may have more lines. */
#include "tools/lsp/lsp.h"

#include "runtime/run/report.h"

#include <stb_ds.h>
#include <stdlib.h>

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
    json_int_t line, character;
} Position;

struct LineStart {
    int offset;
    Position position;
};

static bool read_position(json_t *json, Position *position)
{
    bool is_sound = json_unpack(json, "{sI sI}", "line", &position->line, "character", &position->character) == 0;
    return is_sound && position->line >= 0 && position->character >= 0;
}

static bool comes_before(Position one, Position other)
{
    return one.line == other.line ? one.character < other.character : one.line < other.line;
}

/* A place in the client's text. */
typedef struct {
    int line;
    const char *at;
    bool halves_pair; /* it lies between the two units of the character before */
} Spot;

static Spot spot_of(const OpenFile *file, Position position)
{
    int last = (int)arrlen(file->lines) - 1;
    if (position.line > last)
        return (Spot){last, strchr(file->lines[last], '\0'), false};
    const char *at = file->lines[position.line];
    const char *end = at + strcspn(at, "\r\n");
    while (position.character > 0 && at < end)
        position.character -= take_character(file->units, &at, end);
    return (Spot){(int)position.line, at, position.character < 0 && file->units == UNITS_UTF16};
}

/* The size of the client's line that starts there, with its end. */
static size_t client_line_size(const char *text)
{
    size_t size = strcspn(text, "\r\n");
    return size + (size_t)line_end_size(text + size);
}

/* The text ends with a line end, unless the last of the lines is the file's last. */
static void replace_lines(OpenFile *file, int first, int last, const char *text)
{
    int count = last + 1 == arrlen(file->lines);
    for (const char *at = text; *at; at += client_line_size(at))
        count += strpbrk(at, "\r\n") != NULL;
    for (int i = first; i <= last; i++)
        free(file->lines[i]);
    size_t more = (size_t)MAX(0, count - (last - first + 1));
    size_t fewer = (size_t)MAX(0, last - first + 1 - count);
    if (more)
        arrinsn(file->lines, first, more);
    if (fewer)
        arrdeln(file->lines, first, fewer);
    for (int i = 0; i < count; i++) {
        size_t size = client_line_size(text);
        file->lines[first + i] = copy_of(text, size);
        text += size;
    }
}

static void replace(OpenFile *file, Spot start, Spot end, Bytes text)
{
    static const char HALF_A_PAIR[] = "\uFFFD";
    enum { PAIR_BYTES = 4 };
    /* The line above is taken too: its CR and an LF that now follows it are one line end. */
    int first = MAX(start.line - 1, 0);
    Stream out = {0};
    stream_put(&out, first < start.line ? file->lines[first] : "");
    const char *line = file->lines[start.line];
    stream_write(&out, line, (size_t)(start.at - line - (start.halves_pair ? PAIR_BYTES : 0)));
    stream_put(&out, start.halves_pair ? HALF_A_PAIR : "");
    for (size_t i = 0; i < text.size; i++)
        stream_byte(&out, text.start[i] ? text.start[i] : LSP_UNKNOWN_BYTE);
    stream_put(&out, end.halves_pair ? HALF_A_PAIR : "");
    stream_put(&out, end.at);
    Arena *scratch = arena_new();
    replace_lines(file, first, end.line, stream_close(&out, scratch));
    arena_free(scratch);
}

bool open_file_change(OpenFile *file, json_t *change)
{
    Bytes text = {0};
    if (json_unpack(change, "{ss%}", "text", &text.start, &text.size) != 0)
        return false;
    Position start = {0, 0};
    Position end = {arrlen(file->lines), 0};
    json_t *range = json_object_get(change, "range");
    if (range && !json_is_null(range)) {
        if (!read_position(json_object_get(range, "start"), &start) ||
            !read_position(json_object_get(range, "end"), &end))
            return false;
    }
    if (comes_before(end, start))
        return false;
    replace(file, spot_of(file, start), spot_of(file, end), text);
    return true;
}

static int count_units(Units units, const char *start, const char *end)
{
    int count = 0;
    while (start < end)
        count += take_character(units, &start, end);
    return count;
}

/* Adds one of the client's lines to the text that is analysed. */
static void add_line(OpenFile *file, int number, Stream *out)
{
    Position position = {number, 0};
    for (const char *at = file->lines[number];;) {
        ARRAY_PUSH(file->arena, file->line_starts, (LineStart){(int)out->size, position});
        const char *end = at + line_size(at);
        stream_write(out, at, (size_t)(end - at));
        if (*end)
            stream_byte(out, '\n');
        if (!*end || *end == '\r' || *end == '\n')
            return;
        end += line_end_size(end);
        position.character += count_units(file->units, at, end);
        at = end;
    }
}

void open_file_analyse(OpenFile *file)
{
    arena_free(file->arena);
    file->arena = arena_new();
    file->line_starts = (LineStarts){0};
    Stream out = {0};
    for (int i = 0; i < arrlen(file->lines); i++)
        add_line(file, i, &out);
    const char *text = text_with_plain_line_ends(file->arena, stream_close(&out, file->arena)); /* for a Ctrl-Z */
    file->source = source_of_text(file->arena, file->uri, text);
    file->analysis = edit_analyse(file->arena, file->source, file->options);
}

/* The last line that starts at or before both the offset and the position. */
static LineStart line_at(const OpenFile *file, int offset, Position position)
{
    int line = 0;
    for (int past = file->line_starts.count; past - line > 1;) {
        int middle = line + (past - line) / 2;
        const LineStart *start = &file->line_starts.items[middle];
        if (start->offset > offset || comes_before(position, start->position))
            past = middle;
        else
            line = middle;
    }
    return file->line_starts.items[line];
}

int open_file_offset(const OpenFile *file, json_t *json)
{
    Position position = {0};
    if (!read_position(json, &position))
        return -1;
    const Source *source = file->source;
    int size = (int)(source->end - source->text);
    LineStart line = line_at(file, size, position);
    if (line.position.line < position.line)
        return size;
    const char *at = source->text + line.offset;
    for (json_int_t left = position.character - line.position.character; left > 0 && *at && *at != '\n';)
        left -= take_character(file->units, &at, source->end);
    return (int)(at - source->text);
}

static json_t *position_of(const OpenFile *file, int offset)
{
    LineStart line = line_at(file, offset, (Position){arrlen(file->lines), 0});
    const char *text = file->source->text;
    line.position.character += count_units(file->units, text + line.offset, text + offset);
    return json_pack("{sI sI}", "line", line.position.line, "character", line.position.character);
}

json_t *open_file_range(const OpenFile *file, Range range)
{
    return json_pack("{so so}", "start", position_of(file, range.start), "end", position_of(file, range.end));
}

json_t *open_file_edit(const OpenFile *file, Range range, const char *text)
{
    const char *line_end = strpbrk(file->lines[0], "\r\n");
    Stream out = {0};
    for (; *text; text++)
        if (*text == '\n' && line_end)
            stream_put(&out, line_end);
        else
            stream_byte(&out, *text);
    Arena *scratch = arena_new();
    json_t *edit = json_pack("{so so}", "range", open_file_range(file, range), "newText",
                             json_of_text(stream_close(&out, scratch)));
    arena_free(scratch);
    return edit;
}
