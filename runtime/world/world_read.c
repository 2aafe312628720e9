/* Reads a world in three steps. Its lines are sorted into comments, keys and rows. The rows are measured, which decides
 * between a classic city and a free world. Then the keys and the squares are applied.
 *
 * The hard step is the second, because a blank is an empty square and editors add and trim blanks and empty lines. A
 * grid that could mean two worlds is refused, with what to write instead. */
#include "runtime/world/reader.h"

#include <limits.h>
#include <stdlib.h>

const char *const key_names[] = {"title",      "robot",    "home", "capacity", "mode",
                                 "par-memory", "par-time", "size", "ignore",   NULL};

/* True if the line is a key, good or bad. */
static bool take_key(WorldReader *reader, Span line)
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
                        _("the keys are title, robot, home, capacity, mode, par-memory, par-time, size and ignore; "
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

const char *reader_key(const WorldReader *reader, Span span)
{
    return span_loose_key(reader->diagnostics->arena, span);
}

/* Reads "x,y" from the start of the text and returns what follows; NULL if it is not there. */
static const char *scan_point(const char *text, Point *point)
{
    text = scan_number(text, &point->x);
    return text && *text == ',' ? scan_number(text + 1, &point->y) : NULL;
}

static void apply_number(const WorldReader *reader, WorldKey key, int most, int *number)
{
    if (reader->keys[key].start)
        key_read_number(key_names[key], reader->keys[key], most, number, reader->diagnostics);
}

static void apply_robot(const WorldReader *reader, World *world, Span value)
{
    const char *text = reader_key(reader, value);
    bool heading_alone = reader->goal_of && word_index(text, heading_names) >= 0;
    const char *rest = heading_alone ? text : scan_point(text, &world->robot);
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

static void apply_home(const WorldReader *reader, World *world, Span value)
{
    const char *rest = scan_point(reader_key(reader, value), &world->home);
    if (!rest || *rest)
        report_error(reader->diagnostics, value, _("write the home square like 'home: 1,1'"));
    else if (!world_contains(world, world->home))
        report_error(reader->diagnostics, value, _("this square is outside the world, which is %d wide and %d high"),
                     world->width, world->height);
}

static void apply_mode(const WorldReader *reader, World *world, Span value)
{
    static const char *const modes[] = {"normal", "immediate", NULL};
    int mode = word_index(reader_key(reader, value), modes);
    world->immediate = mode == 1;
    if (mode < 0) {
        report_error(reader->diagnostics, value, _("the mode is 'normal' or 'immediate'"));
        report_suggestion(reader->diagnostics, spelling_nearest(reader_key(reader, value), modes));
    }
}

static void check_size(const WorldReader *reader, const World *world, Span value)
{
    Point size = {0};
    const char *rest = scan_point(reader_key(reader, value), &size);
    if (!rest || *rest || !point_equal(size, (Point){world->width, world->height}))
        report_error(reader->diagnostics, value, _("this is not the size of the grid, which is %d,%d"), world->width,
                     world->height);
}

/* With no goal it only checks the key. A square may have become a wall since, or been cut off. */
static void apply_ignore(const WorldReader *reader, World *goal)
{
    Span value = reader->keys[KEY_IGNORE];
    for (const char *rest = value.start ? reader_key(reader, value) : ""; *rest; rest += *rest == ',') {
        Point point = {0};
        rest = scan_point(rest, &point);
        if (!rest) {
            report_error(reader->diagnostics, value, _("write it like '%s'"), "ignore: 1,1 3,2");
            return;
        }
        if (goal && world_contains(goal, point) && *world_at(goal, point) != KAREL_WALL)
            *world_at(goal, point) = SQUARE_ANY;
    }
}

void goal_ignore_squares(World *goal, const Source *world)
{
    Diagnostics ignored = {.arena = arena_new()};
    WorldReader reader = {.source = world, .diagnostics = &ignored};
    reader_sort_lines(&reader);
    apply_ignore(&reader, goal);
    arena_free(ignored.arena);
}

void reader_apply_keys(WorldReader *reader, World *world)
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

/* The symbols of a row, one for each square. Word turns three dots into one character, which stands for them all;
 * and what is invisible is no square. It starts as {.rest = row}. */
typedef struct {
    Span rest;
    Span where; /* of the symbol */
    int symbol;
    int dots_left;
} RowSymbols;

static bool row_next_symbol(RowSymbols *row)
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

static bool place_robot(WorldReader *reader, World *world, Point point, Heading heading, Span where)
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

static bool place_marks(const WorldReader *reader, World *world, Point point, int count, Span where)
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

static bool refuse_symbol(const WorldReader *reader, Span where)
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
    report_how_it_was_read(diagnostics);
    return false;
}

bool reader_fill_square(WorldReader *reader, World *world, Point point, int symbol, Span where)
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
void reader_fill_squares(WorldReader *reader, World *world)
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

void reader_check_robot(const WorldReader *reader, const World *world, Span where)
{
    Diagnostics *diagnostics = reader->diagnostics;
    if (!world_contains(world, world->robot)) {
        report_error(diagnostics, where, _("this square is outside the world, which is %d wide and %d high"),
                     world->width, world->height);
    } else if (reader->rows.count > 0 && *world_at(world, world->robot) == KAREL_WALL) {
        Span corner = reader->rows.items[reader->rows.count - 1];
        corner.end = corner.start + 1;
        report_error(diagnostics, where.start ? where : corner, _("the robot starts at %d,%d, inside a wall"),
                     world->robot.x, world->robot.y);
        if (!where.start)
            report_help(diagnostics, _("place it elsewhere, with a line like 'robot: 2,2 east'"));
    }
}

/* Decides whether a grid is a classic city or a free world, and how large. It refuses one that could be either. */

typedef struct {
    int width;
    Span widest, first_dot, first_blank, first_tab, first_gap;
    bool classic_symbols, all_indented;
} Survey;

static void keep_first(Span *first, Span span)
{
    if (!first->start)
        *first = span;
}

static void survey_row(const WorldReader *reader, Span row, Survey *survey)
{
    int width = 0;
    if (span_length(row) == 0)
        keep_first(&survey->first_gap, row);
    for (RowSymbols each = {.rest = row}; row_next_symbol(&each); width++) {
        Span here = each.where;
        int symbol = each.symbol;
        bool blank = unicode_is_blank(symbol);
        if (symbol == '\t')
            keep_first(&survey->first_tab, here);
        if (blank || symbol == '.')
            keep_first(blank ? &survey->first_blank : &survey->first_dot, here);
        if (!blank && width <= 0)
            survey->all_indented = false;
        bool is_digit = symbol >= '0' && symbol <= '9';
        bool is_wall = symbol == 'X' || symbol == 'x';
        bool is_any = symbol == '?' && reader->goal_of;
        if (!blank && !is_digit && !is_wall && !is_any)
            survey->classic_symbols = false;
    }
    if (width > survey->width) {
        survey->width = width;
        survey->widest = row;
    }
}

static int empty_lines(const WorldReader *reader)
{
    return reader->above.bare + reader->above.blank + reader->below.bare + reader->below.blank;
}

/* Drops up to *surplus of one kind of empty line, from the end first. False if they could as well go from the top. */
static bool drop_surplus(int *surplus, int *above, int *below)
{
    bool certain = *surplus == 0 || *above == 0 || *below == 0 || *surplus >= *above + *below;
    int from_below = MIN(*surplus, *below);
    int from_above = MIN(*surplus - from_below, *above);
    *below -= from_below;
    *above -= from_above;
    *surplus -= from_below + from_above;
    return certain;
}

static bool fit_classic(WorldReader *reader, const Survey *survey)
{
    Diagnostics *diagnostics = reader->diagnostics;
    if (reader->rows.count == 0)
        return true;
    int lines = reader->rows.count + empty_lines(reader);
    if (survey->width > CLASSIC_WIDTH) {
        report_error(diagnostics, survey->widest, _("a row of a classic city has %d squares, but this one has %d"),
                     CLASSIC_WIDTH, survey->width);
        report_help(diagnostics, _("for a world of another size, write its empty squares as '.'"));
        return false;
    }
    if (lines < CLASSIC_HEIGHT || reader->rows.count > CLASSIC_HEIGHT) {
        report_error(diagnostics, reader->rows.items[MIN(reader->rows.count - 1, CLASSIC_HEIGHT)],
                     _("a classic city has %d rows, but this one has %d"), CLASSIC_HEIGHT,
                     lines < CLASSIC_HEIGHT ? lines : reader->rows.count);
        report_help(diagnostics, _("write an empty row as '0'"));
        report_help(diagnostics, _("for a world of another size, write its empty squares as '.'"));
        return false;
    }
    int surplus = lines - CLASSIC_HEIGHT;
    bool certain = drop_surplus(&surplus, &reader->above.bare, &reader->below.bare);
    certain &= drop_surplus(&surplus, &reader->above.blank, &reader->below.blank);
    reader->top_margin = reader->above.bare + reader->above.blank;
    if (certain || !reader->headed)
        return true;
    report_error(diagnostics, reader->rows.items[0],
                 _("this city has %d lines for %d rows, and the empty ones could go from the top or from the bottom"),
                 lines, CLASSIC_HEIGHT);
    report_help(diagnostics, _("write an empty row as '0'"));
    return false;
}

static bool check_free(const WorldReader *reader, const Survey *survey, bool may_be_classic)
{
    Diagnostics *diagnostics = reader->diagnostics;
    int rows = reader->rows.count;
    if (rows == 0)
        return report_error(diagnostics, (Span){.source = reader->source}, _("this world has no grid of squares"));
    if (survey->width > MOST_WORLD_SIDE)
        return report_error(diagnostics, survey->widest, _("a world may be at most %d squares wide"), MOST_WORLD_SIDE);
    bool looks_classic = may_be_classic && !survey->first_dot.start && survey->width <= CLASSIC_WIDTH;
    if (looks_classic && rows < CLASSIC_HEIGHT && rows + empty_lines(reader) >= CLASSIC_HEIGHT)
        report_error(diagnostics, reader->rows.items[0],
                     _("this could be a classic city with empty rows, or a smaller world with empty lines round it"));
    else if (survey->first_gap.start)
        report_error(diagnostics, survey->first_gap, _("there is an empty line inside the grid"));
    else if (survey->all_indented)
        report_error(diagnostics, survey->first_blank,
                     _("every row starts with a blank, which could be indentation or an empty square"));
    else if (survey->first_blank.start && survey->first_dot.start)
        report_error(diagnostics, survey->first_blank,
                     _("the grid has both blanks and dots, so this blank could be spacing or an empty square"));
    else
        return true;
    report_help(diagnostics, _("write every empty square as '.', with no blanks or empty lines in the grid"));
    return false;
}

/* A goal's rows may have lost their trailing blanks, so it may be narrower than its world unless it uses dots. */
static bool fit_goal(const WorldReader *reader, Survey *survey)
{
    const World *world = reader->goal_of;
    bool trimmed = survey->width < world->width && !survey->first_dot.start;
    if (reader->rows.count != world->height || (survey->width != world->width && !trimmed))
        return report_error(reader->diagnostics, survey->widest,
                            _("this goal is %d wide and %d high, but its world is %d wide and %d high"), survey->width,
                            reader->rows.count, world->width, world->height);
    survey->width = world->width;
    return true;
}

World *reader_lay_out(WorldReader *reader)
{
    Survey survey = {.classic_symbols = true, .all_indented = true};
    ARRAY_EACH (const Span, row, reader->rows)
        survey_row(reader, *row, &survey);
    if (survey.first_tab.start) {
        report_error(reader->diagnostics, survey.first_tab, _("a tab in a row could stand for any number of squares"));
        report_help(reader->diagnostics, _("write one character for each square, and '0' for an empty one"));
        return NULL;
    }
    const World *owner = reader->goal_of;
    bool has_free_size = reader->keys[KEY_SIZE].start || (owner && !world_has_classic_size(owner));
    bool may_be_classic = reader->language == KAREL_LANGUAGE_KAREL && !reader->take_symbol && !has_free_size;
    if (may_be_classic && survey.classic_symbols)
        return fit_classic(reader, &survey) ? world_default(reader->diagnostics->arena, reader->language) : NULL;
    if (!check_free(reader, &survey, may_be_classic) || (owner && !fit_goal(reader, &survey)))
        return NULL;
    return world_new(reader->diagnostics->arena, reader->language, survey.width, reader->rows.count);
}

/* The city at the end of a Visual Karel 99 project. Its coordinates count from the top left. */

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

static bool take_field(const WorldReader *reader, Span code, Span *fields)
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
    report_error(reader->diagnostics, label, _("a project's city has no line like '%s'"), span_quote(arena, label));
    report_how_it_was_read(reader->diagnostics);
    return false;
}

static bool sort_lines(WorldReader *reader, Span *fields)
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

static bool read_pair(const WorldReader *reader, Span value, Point most, Point *pair)
{
    const char *rest = scan_point(reader_key(reader, value), pair);
    bool is_pair = rest && !*rest;
    if (is_pair && pair->x >= 1 && pair->y >= 1 && pair->x <= most.x && pair->y <= most.y)
        return true;
    return report_error(reader->diagnostics, value, _("expected two numbers, from 1, 1 to %d, %d"), most.x, most.y);
}

static bool read_heading(const WorldReader *reader, Span value, Heading *heading)
{
    static const char *const names[HEADING_COUNT] = {"vychod", "sever", "zapad", "jih"};
    for (*heading = HEADING_EAST; *heading < HEADING_COUNT; ++*heading)
        if (strcmp(reader_key(reader, value), names[*heading]) == 0)
            return true;
    return report_error(reader->diagnostics, value, _("expected SEVER, JIH, ZÁPAD or VÝCHOD"));
}

static bool check_rows(const WorldReader *reader, Span size_field, Point size)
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
    WorldReader reader = {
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

static bool take_row(WorldReader *reader, Span row)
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

bool reader_sort_lines(WorldReader *reader)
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
            EmptyLines *margin = reader->rows.count ? &reader->below : &reader->above;
            margin->bare += span_length(line) == 0;
            margin->blank += span_length(line) > 0;
        } else if (empty || take_key(reader, line)) {
            reader->headed |= reader->rows.count == 0;
        } else if (!take_row(reader, (Span){line.source, line.start, squares.end})) {
            return false;
        }
    }
    return reader->diagnostics->errors == errors;
}

static World *read_sorted(WorldReader *reader)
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
    apply_ignore(reader, reader->goal_of ? world : NULL);
    if (reader->diagnostics->errors == errors && !world->any_robot)
        reader_check_robot(reader, world, reader->keys[KEY_ROBOT]);
    return reader->diagnostics->errors == errors ? world : NULL;
}

static World *read_world(WorldReader *reader, bool in_any_language)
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
    WorldReader reader = {.source = source, .diagnostics = diagnostics, .language = language};
    return read_world(&reader, false);
}

bool reader_shows_language(const WorldReader *reader, Language *language)
{
    bool board = reader->keys[KEY_MODE].start || reader->keys[KEY_PAR_MEMORY].start || reader->keys[KEY_PAR_TIME].start;
    bool city = false;
    ARRAY_EACH (const Span, row, reader->rows)
        for (const char *at = row->start; at < row->end; at++) {
            if (*at == 'o' || *at == '*')
                board = true;
            else if (*at >= '1' && *at <= '9')
                city = true;
        }
    *language = board && !city ? KAREL_LANGUAGE_ROBOTIN : KAREL_LANGUAGE_KAREL;
    return board != city;
}

int world_shown_language(const Source *source)
{
    if (project_city_start(source))
        return 1 + KAREL_LANGUAGE_KAREL;
    Diagnostics ignored = {.arena = arena_new()};
    WorldReader reader = {.source = source, .diagnostics = &ignored};
    reader_sort_lines(&reader);
    bool shown = reader_shows_language(&reader, &reader.language);
    arena_free(ignored.arena);
    return shown ? 1 + (int)reader.language : 0;
}

World *world_read_any(const Source *source, Diagnostics *diagnostics)
{
    if (project_city_start(source))
        return project_city_read(source, diagnostics);
    WorldReader reader = {.source = source, .diagnostics = diagnostics};
    return read_world(&reader, true);
}

World *world_read_goal_at(Span line, const World *world, Diagnostics *diagnostics)
{
    WorldReader reader = {line.source, diagnostics, world->language, .goal_of = world, .after = line};
    return read_world(&reader, false);
}

World *world_read_goal(const Source *source, const World *world, Diagnostics *diagnostics)
{
    return world_read_goal_at((Span){.source = source}, world, diagnostics);
}
