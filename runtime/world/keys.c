/* The "name: value" lines of a world file. */
#include "runtime/base/bounds.h"
#include "runtime/base/words.h"
#include "runtime/text/decode.h"
#include "runtime/text/messages.h"
#include "runtime/text/spelling.h"
#include "runtime/text/unicode.h"
#include "runtime/world/reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *const key_names[] = {"title", "robot", "home", "capacity", "mode", "par-memory", "par-time", "size", NULL};

bool reader_take_key(Reader *reader, Span line)
{
    Diagnostics *diagnostics = reader->diagnostics;
    KeyLine given = key_line(span_before(line, ';'));
    Span name = given.name;
    if (!given.value.start)
        return false;
    if (reader->take_key && reader->take_key(reader, name, given.value))
        return true;
    int key = word_index(reader_key(reader, name), key_names);
    if (key < 0) {
        report_error(diagnostics, name, _("a world has no key named '%s'"), span_quote(diagnostics->arena, name));
        const char *meant = spelling_nearest(reader_key(reader, name), key_names);
        report_suggestion(diagnostics, meant);
        if (!meant)
            report_help(diagnostics,
                        _("the keys are title, robot, home, capacity, mode, par-memory, par-time and size; "
                          "a comment starts with ';'"));
    } else if (key_is_first(name, &reader->key_places[key], diagnostics)) {
        reader->keys[key] = key == KEY_TITLE ? key_line(line).value : key_plain_value(given.value);
        source_check_text(reader->keys[key], diagnostics);
    }
    return true;
}

static const char *scan_number(const char *text, int *number)
{
    text += *text == ' ';
    if (*text < '0' || *text > '9')
        return NULL;
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    *number = (int)value;
    return value > INT_MAX ? NULL : end + (*end == ' ');
}

const char *reader_key(const Reader *reader, Span span)
{
    return span_loose_key(reader->diagnostics->arena, span);
}

const char *reader_scan_point(const char *text, Point *point)
{
    text = scan_number(text, &point->x);
    return text && *text == ',' ? scan_number(text + 1, &point->y) : NULL;
}

static void apply_number(const Reader *reader, WorldKey key, int most, int *number)
{
    if (reader->keys[key].start)
        key_read_number(key_names[key], reader->keys[key], most, number, reader->diagnostics);
}

static void apply_robot(const Reader *reader, World *world, Span value)
{
    const char *text = reader_key(reader, value);
    bool heading_alone = reader->goal_of && word_index(text, heading_names) >= 0;
    const char *rest = heading_alone ? text : reader_scan_point(text, &world->robot);
    int heading = rest && *rest ? word_index(rest, heading_names) : HEADING_EAST;
    if (!rest || heading < 0) {
        report_error(reader->diagnostics, value, _("write the robot's place like 'robot: 3,4 east'"));
        report_help(reader->diagnostics, _("the headings are east, north, west and south"));
        return;
    }
    world->heading = (Heading)heading;
    world->any_robot = heading_alone;
    world->any_heading &= !*rest;
}

static void apply_home(const Reader *reader, World *world, Span value)
{
    const char *rest = reader_scan_point(reader_key(reader, value), &world->home);
    if (!rest || *rest)
        report_error(reader->diagnostics, value, _("write the home square like 'home: 1,1'"));
    else if (!world_contains(world, world->home))
        report_error(reader->diagnostics, value, _("this square is outside the world, which is %d wide and %d high"),
                     world->width, world->height);
}

static void apply_mode(const Reader *reader, World *world, Span value)
{
    static const char *const modes[] = {"normal", "immediate", NULL};
    int mode = word_index(reader_key(reader, value), modes);
    world->immediate = mode == 1;
    if (mode < 0) {
        report_error(reader->diagnostics, value, _("the mode is 'normal' or 'immediate'"));
        report_suggestion(reader->diagnostics, spelling_nearest(reader_key(reader, value), modes));
    }
}

static void check_size(const Reader *reader, const World *world, Span value)
{
    Point size = {0};
    const char *rest = reader_scan_point(reader_key(reader, value), &size);
    if (!rest || *rest || !point_equal(size, (Point){world->width, world->height}))
        report_error(reader->diagnostics, value, _("this is not the size of the grid, which is %d,%d"), world->width,
                     world->height);
}

void reader_apply_keys(Reader *reader, World *world)
{
    const Span *keys = reader->keys;
    if (keys[KEY_TITLE].start)
        world->title = unicode_printable(reader->diagnostics->arena, keys[KEY_TITLE].start, keys[KEY_TITLE].end);
    if (keys[KEY_ROBOT].start)
        apply_robot(reader, world, keys[KEY_ROBOT]);
    if (keys[KEY_HOME].start)
        apply_home(reader, world, keys[KEY_HOME]);
    if (keys[KEY_MODE].start)
        apply_mode(reader, world, keys[KEY_MODE]);
    if (keys[KEY_SIZE].start)
        check_size(reader, world, keys[KEY_SIZE]);
    apply_number(reader, KEY_CAPACITY, MOST_CAPACITY, &world->capacity);
    apply_number(reader, KEY_PAR_MEMORY, INT_MAX, &world->par_memory);
    apply_number(reader, KEY_PAR_TIME, INT_MAX, &world->par_time);
}
