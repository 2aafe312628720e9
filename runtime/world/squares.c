/* What each character of a grid puts on its square. */
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "runtime/world/reader.h"

#include <string.h>

bool row_next_symbol(RowSymbols *row)
{
    if (row->dots_left > 0) {
        row->dots_left--;
        return true;
    }
    do {
        if (row->rest.start == row->rest.end)
            return false;
        const char *start = row->rest.start;
        row->symbol = unicode_next(&row->rest.start, row->rest.end);
        row->where = (Span){row->rest.source, start, row->rest.start};
    } while (unicode_is_invisible(row->symbol));
    if (row->symbol == u'…') {
        row->symbol = '.';
        row->dots_left = 2;
    }
    return true;
}

static bool place_robot(Reader *reader, World *world, Point point, Heading heading, Span where)
{
    Span earlier = reader->arrow.start ? reader->arrow : reader->keys[KEY_ROBOT];
    if (earlier.start) {
        report_error(reader->diagnostics, where, _("a world has only one robot"));
        report_note(reader->diagnostics, earlier, _("it is already placed here"));
        return false;
    }
    reader->arrow = where;
    world->robot = point;
    world->heading = heading;
    world->any_robot = world->any_heading = false;
    return true;
}

static bool place_marks(const Reader *reader, World *world, Point point, int count, Span where)
{
    if (count > 0 && world->language == KAREL_LANGUAGE_ROBOTIN)
        return report_error(reader->diagnostics, where,
                            _("marks belong in Karel's city, but the program is in Robotín"));
    if (count > world->capacity) {
        report_error(reader->diagnostics, where,
                     P_("a square of this world holds at most %d mark", "a square of this world holds at most %d marks",
                        world->capacity),
                     world->capacity);
        if (!reader->in_project)
            report_help(reader->diagnostics, _("to allow more, add the line 'capacity: %d'"), count);
        return false;
    }
    *world_at(world, point) = (karel_square)count;
    return true;
}

static bool refuse_symbol(const Reader *reader, Span where)
{
    Diagnostics *diagnostics = reader->diagnostics;
    report_error(diagnostics, where, _("'%s' is not a square of a world"), span_quote(diagnostics->arena, where));
    if (reader->language == KAREL_LANGUAGE_KAREL)
        report_help(diagnostics,
                    _("write '.' for an empty square, 'X' for a wall, a digit for marks, and > ^ < v for the robot"));
    else
        report_help(
            diagnostics,
            _("write '.' for an empty square, 'X' for a wall, 'o' or '*' for a light, and > ^ < v for the robot"));
    return false;
}

bool reader_fill_square(Reader *reader, World *world, Point point, int symbol, Span where)
{
    const char *arrow = symbol > 0 && symbol < 0x80 ? strchr(heading_arrows, symbol) : NULL;
    if (arrow)
        return place_robot(reader, world, point, (Heading)(arrow - heading_arrows), where);
    if (symbol >= '0' && symbol <= '9')
        return place_marks(reader, world, point, symbol - '0', where);
    if (symbol == 'X' || symbol == 'x' || symbol == '#')
        *world_at(world, point) = KAREL_WALL;
    else if (symbol == '?' && reader->goal_of)
        *world_at(world, point) = SQUARE_ANY;
    else if (symbol != 'o' && symbol != '*')
        return symbol == '.' || unicode_is_blank(symbol) || refuse_symbol(reader, where);
    else if (world->language == KAREL_LANGUAGE_ROBOTIN)
        *world_at(world, point) = symbol == 'o' ? KAREL_LIGHT_OFF : KAREL_LIGHT_ON;
    else
        return report_error(reader->diagnostics, where,
                            _("lights belong on Robotín's board, but the program is in Karel"));
    return true;
}

/* One bad square is enough: the next ones mostly repeat its mistake. */
void reader_fill_squares(Reader *reader, World *world)
{
    Point point = {.y = world->height - reader->top_margin};
    ARRAY_EACH (const Span, row, reader->rows) {
        point.x = 1;
        for (RowSymbols each = {.rest = *row}; row_next_symbol(&each); point.x++) {
            bool taken = reader->take_symbol && reader->take_symbol(reader, point, each.symbol, each.where);
            if (!taken && !reader_fill_square(reader, world, point, each.symbol, each.where))
                return;
        }
        point.y--;
    }
}

void reader_check_robot(const Reader *reader, const World *world, Span where)
{
    Diagnostics *diagnostics = reader->diagnostics;
    if (!world_contains(world, world->robot)) {
        report_error(diagnostics, where, _("this square is outside the world, which is %d wide and %d high"),
                     world->width, world->height);
    } else if (*world_at(world, world->robot) == KAREL_WALL) {
        Span corner = reader->rows.items[reader->rows.count - 1];
        corner.end = corner.start + 1;
        report_error(diagnostics, where.start ? where : corner, _("the robot starts at %d,%d, inside a wall"),
                     world->robot.x, world->robot.y);
        if (!where.start)
            report_help(diagnostics, _("place it elsewhere, with a line like 'robot: 2,2 east'"));
    }
}
