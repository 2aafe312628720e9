/* The city at the end of a Visual Karel 99 project. Its coordinates count from the top left. */
#include "runtime/base/bounds.h"
#include "runtime/text/decode.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "runtime/world/reader.h"

#include <string.h>

enum { FIELD_SIZE, FIELD_ROBOT, FIELD_HEADING, FIELD_HOME, FIELD_GRID, FIELD_COUNT };

static const char *const labels[FIELD_COUNT] = {"Velikost města", "Pozice Karla", "Otočení Karla", "Umístění domova",
                                                "Definice města"};

/* The accented letter is not compared, so that a project in the wrong encoding is still known for one. */
const char *project_city_start(const Source *source)
{
    static const char opening[] = "velikost m";
    static const char closing[] = "sta";
    for (const char *colon = strchr(source->text, ':'); colon; colon = strchr(colon + strcspn(colon, "\n"), ':')) {
        Span line = span_whole_line((Span){source, colon, colon});
        Span label = span_trim((Span){source, line.start, colon});
        if (strncasecmp(label.start, opening, strlen(opening)) == 0 && span_before(label, ';').end == label.end &&
            strncasecmp(label.end - strlen(closing), closing, strlen(closing)) == 0)
            return line.start;
    }
    return NULL;
}

static bool take_field(const Reader *reader, Span code, Span *fields)
{
    Arena *arena = reader->diagnostics->arena;
    KeyLine key = key_line(code);
    Span label = key.name;
    for (int i = 0; i < FIELD_COUNT && key.value.start; i++) {
        if (strcmp(reader_key(reader, label), text_loose_key(arena, labels[i])) != 0)
            continue;
        if (fields[i].start)
            return report_error(reader->diagnostics, label, _("'%s' is given twice"), labels[i]);
        fields[i] = key.value;
        return true;
    }
    return report_error(reader->diagnostics, label, _("a project's city has no line like '%s'"),
                        span_quote(arena, label));
}

static bool sort_lines(Reader *reader, Span *fields)
{
    const char *start = project_city_start(reader->source);
    for (Span line = {0}; source_next_line(reader->source, &line);) {
        Span code = span_trim(span_before(line, ';'));
        if (line.start < start || span_length(code) == 0)
            continue;
        if (!source_check_text(code, reader->diagnostics))
            return false;
        if (!fields[FIELD_GRID].start) {
            if (!take_field(reader, code, fields))
                return false;
        } else if (reader->rows.count <= MOST_WORLD_SIDE) {
            ARRAY_PUSH(reader->diagnostics->arena, reader->rows, code);
        }
    }
    for (int i = 0; i < FIELD_COUNT; i++)
        if (!fields[i].start)
            return report_error(reader->diagnostics, span_whole_line((Span){reader->source, start, start}),
                                _("this project's city lacks the line '%s:'"), labels[i]);
    return true;
}

static bool read_pair(const Reader *reader, Span value, Point most, Point *pair)
{
    const char *rest = reader_scan_point(reader_key(reader, value), pair);
    return (rest && !*rest && pair->x >= 1 && pair->y >= 1 && pair->x <= most.x && pair->y <= most.y) ||
           report_error(reader->diagnostics, value, _("expected two numbers, from 1, 1 to %d, %d"), most.x, most.y);
}

static bool read_heading(const Reader *reader, Span value, Heading *heading)
{
    static const char *const names[HEADING_COUNT] = {"vychod", "sever", "zapad", "jih"};
    for (*heading = HEADING_EAST; *heading < HEADING_COUNT; ++*heading)
        if (strcmp(reader_key(reader, value), names[*heading]) == 0)
            return true;
    return report_error(reader->diagnostics, value, _("expected SEVER, JIH, ZÁPAD or VÝCHOD"));
}

static bool check_rows(const Reader *reader, Span size_field, Point size)
{
    if (reader->rows.count != size.y)
        return report_error(reader->diagnostics, size_field,
                            _("the city's height is given as %d, but its rows number %d"), size.y, reader->rows.count);
    ARRAY_EACH (const Span, row, reader->rows)
        if (span_length(*row) != size.x || strspn(row->start, ".0123456789Xx") < (size_t)size.x)
            return report_error(reader->diagnostics, *row,
                                _("a row of this city has a width of %d, and holds only '.', digits and 'X'"), size.x);
    return true;
}

World *project_city_read(const Source *source, Diagnostics *diagnostics)
{
    Reader reader = {
        .source = source, .diagnostics = diagnostics, .language = KAREL_LANGUAGE_KAREL, .in_project = true};
    Span fields[FIELD_COUNT] = {0};
    Point size = {0};
    if (!sort_lines(&reader, fields) ||
        !read_pair(&reader, fields[FIELD_SIZE], (Point){MOST_WORLD_SIDE, MOST_WORLD_SIDE}, &size))
        return NULL;
    World *world = world_new(diagnostics->arena, reader.language, size.x, size.y);
    if (!read_pair(&reader, fields[FIELD_ROBOT], size, &world->robot) ||
        !read_heading(&reader, fields[FIELD_HEADING], &world->heading) ||
        !read_pair(&reader, fields[FIELD_HOME], size, &world->home) || !check_rows(&reader, fields[FIELD_SIZE], size))
        return NULL;
    world->robot.y = size.y + 1 - world->robot.y;
    world->home.y = size.y + 1 - world->home.y;
    world->capacity = SCHOOL_CAPACITY;
    int errors = diagnostics->errors;
    reader_fill_squares(&reader, world);
    reader_check_robot(&reader, world, fields[FIELD_ROBOT]);
    return diagnostics->errors == errors ? world : NULL;
}
