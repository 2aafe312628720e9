/* Sorts a world file's lines into comments, keys and rows, and has each read. */
#include "runtime/base/bounds.h"
#include "runtime/text/decode.h"
#include "runtime/text/messages.h"
#include "runtime/text/other_karels.h"
#include "runtime/text/pasted.h"
#include "runtime/world/reader.h"

#include <string.h>

static bool take_row(Reader *reader, Span row)
{
    int gap = reader->below.bare + reader->below.blank;
    if (reader->rows.count + gap >= MOST_WORLD_SIDE)
        return report_error(reader->diagnostics, row, _("a world may be at most %d squares high"), MOST_WORLD_SIDE);
    Span empty = span_whole_line((Span){row.source, gap ? row.start - 1 : row.start, row.start});
    empty.end = empty.start;
    for (; gap > 0; gap--)
        ARRAY_PUSH(reader->diagnostics->arena, reader->rows, empty);
    reader->below.bare = reader->below.blank = 0;
    ARRAY_PUSH(reader->diagnostics->arena, reader->rows, row);
    return true;
}

static bool opens_goal(Span line)
{
    KeyLine key = key_line(span_before(line, ';'));
    if (!key.value.start || span_length(key.value) > 0)
        return false;
    return span_length(key.name) == strlen("goal") && strncasecmp(key.name.start, "goal", strlen("goal")) == 0;
}

bool world_next_goal(const Source *source, Span *line)
{
    while (source_next_line(source, line))
        if (opens_goal(*line))
            return true;
    return false;
}

bool reader_sort_lines(Reader *reader)
{
    Sighting other = other_karel_by_signature(reader->source);
    if (other.karel)
        return other_karel_report(other, reader->diagnostics);
    int errors = reader->diagnostics->errors;
    for (Span line = reader->after;
         source_next_line(reader->source, &line) && !diagnostics_full(reader->diagnostics);) {
        if (reader->rows.count > 0 && !reader->take_key && opens_goal(line))
            break;
        Span code = span_before(line, ';');
        Span squares = span_trim(code);
        bool empty = span_length(squares) == 0;
        if (!source_check_text(code, reader->diagnostics))
            return false;
        if (empty && code.end == line.end) {
            __typeof__(reader->above) *margin = reader->rows.count ? &reader->below : &reader->above;
            ++*(span_length(line) == 0 ? &margin->bare : &margin->blank);
        } else if (empty || reader_take_key(reader, line)) {
            reader->headed |= reader->rows.count == 0;
        } else if (!take_row(reader, (Span){line.source, line.start, squares.end})) {
            return false;
        }
    }
    return reader->diagnostics->errors == errors;
}

static World *read_sorted(Reader *reader)
{
    int errors = reader->diagnostics->errors;
    World *world = reader_lay_out(reader);
    if (!world)
        return NULL;
    if (reader->goal_of) {
        world->capacity = reader->goal_of->capacity;
        world->any_robot = world->any_heading = true;
    }
    reader_apply_keys(reader, world);
    reader_fill_squares(reader, world);
    if (reader->diagnostics->errors == errors && !world->any_robot)
        reader_check_robot(reader, world, reader->keys[KEY_ROBOT]);
    return reader->diagnostics->errors == errors ? world : NULL;
}

static World *read_world(Reader *reader, bool in_any_language)
{
    bool sorted = reader_sort_lines(reader);
    if (in_any_language)
        reader_shows_language(reader, &reader->language);
    World *world = sorted ? read_sorted(reader) : NULL;
    if (!world)
        pasted_explain(reader->source, reader->diagnostics);
    return world;
}

World *world_read(const Source *source, Language language, Diagnostics *diagnostics)
{
    if (language == KAREL_LANGUAGE_KAREL && project_city_start(source))
        return project_city_read(source, diagnostics);
    Reader reader = {.source = source, .diagnostics = diagnostics, .language = language};
    return read_world(&reader, false);
}

bool reader_shows_language(const Reader *reader, Language *language)
{
    bool board = reader->keys[KEY_MODE].start || reader->keys[KEY_PAR_MEMORY].start || reader->keys[KEY_PAR_TIME].start;
    bool city = false;
    ARRAY_EACH (const Span, row, reader->rows)
        for (const char *at = row->start; at < row->end; at++) {
            board |= *at == 'o' || *at == '*';
            city |= *at >= '1' && *at <= '9';
        }
    *language = board && !city ? KAREL_LANGUAGE_ROBOTIN : KAREL_LANGUAGE_KAREL;
    return board != city;
}

int world_shown_language(const Source *source)
{
    if (project_city_start(source))
        return 1 + KAREL_LANGUAGE_KAREL;
    Diagnostics ignored = {.arena = arena_new()};
    Reader reader = {.source = source, .diagnostics = &ignored};
    reader_sort_lines(&reader);
    bool shown = reader_shows_language(&reader, &reader.language);
    arena_free(ignored.arena);
    return shown ? 1 + (int)reader.language : 0;
}

World *world_read_any(const Source *source, Diagnostics *diagnostics)
{
    if (project_city_start(source))
        return project_city_read(source, diagnostics);
    Reader reader = {.source = source, .diagnostics = diagnostics};
    return read_world(&reader, true);
}

World *world_read_goal_at(Span line, const World *world, Diagnostics *diagnostics)
{
    Reader reader = {line.source, diagnostics, world->language, .goal_of = world, .after = line};
    return read_world(&reader, false);
}

World *world_read_goal(const Source *source, const World *world, Diagnostics *diagnostics)
{
    return world_read_goal_at((Span){.source = source}, world, diagnostics);
}
