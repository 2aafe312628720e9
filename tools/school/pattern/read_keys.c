/* The keys that a pattern has and a world has not. */
#include "runtime/base/words.h"
#include "runtime/text/messages.h"
#include "tools/school/pattern/parser.h"

#include <string.h>

static void add_square(Squares *squares, karel_square square)
{
    int place = 0;
    while (place < squares->count && squares->items[place] < square)
        place++;
    if (place < squares->count && squares->items[place] == square)
        return;
    memmove(&squares->items[place + 1], &squares->items[place], (size_t)(squares->count++ - place));
    squares->items[place] = square;
}

/* The world's reader knows the symbols, and which of them suit this language and capacity. */
static bool add_symbol(PatternParser *parser, Squares *squares, int symbol, Span where)
{
    karel_square square = 0;
    World single = *parser->pattern->grid;
    single.squares = &square;
    if (!reader_fill_square(&parser->reader, &single, (Point){1, 1}, symbol, where))
        return false;
    add_square(squares, square);
    parser->pattern->has_lights |= KAREL_IS_LIGHT(square) != 0;
    return true;
}

static bool at_square(const PatternParser *parser)
{
    const char *text = parser->text;
    return (*text >= '0' && *text <= '9') || (span_length(parser->word) == 1 && strchr(".Xx#o*", *parser->word.start));
}

/* square: "." | "X" | "o" | "*" | digit ("-" digit)? */
static bool read_square(PatternParser *parser, Squares *squares)
{
    Span first = parser->word;
    if (!at_square(parser)) {
        words_expected(parser, _("a square, such as '.', 'X' or a digit"));
        if (*parser->text == '?')
            report_help(parser->reader.diagnostics,
                        _("for a square that does not matter, add a line like 'ignore: a'"));
        return false;
    }
    if (*parser->text < '0' || *parser->text > '9') {
        words_next(parser);
        return add_symbol(parser, squares, *first.start, first);
    }
    int from = 0;
    int to = 0;
    if (!words_range(parser, _("a number"), &from, &to))
        return false;
    Span range = words_since(parser, first);
    if (to > MOST_CAPACITY || (*first.start == '0' && span_length(first) > 1))
        return report_error(parser->reader.diagnostics, range,
                            _("a square holds at most %d marks; put blanks between the choices"), MOST_CAPACITY);
    bool good = true;
    for (int marks = to; good && marks >= from; marks--)
        good = add_symbol(parser, squares, '0' + marks, range);
    return good;
}

static bool read_squares(PatternParser *parser, Squares *squares)
{
    bool good = read_square(parser, squares);
    while (good && at_square(parser))
        good = read_square(parser, squares);
    return good;
}

/* letter's key: "maze" | square "under" square | square+ */
static bool read_letter(PatternParser *parser, Letter *letter)
{
    if (words_take(parser, "maze")) {
        letter->kind = LETTER_MAZE;
        parser->pattern->has_maze = true;
        return words_end(parser);
    }
    letter->kind = LETTER_ANY_OF;
    if (!read_squares(parser, &letter->squares))
        return false;
    if (!words_take(parser, "under"))
        return span_length(parser->word) == 0 || read_square(parser, &letter->squares);
    letter->kind = LETTER_TOWER;
    parser->example = "h: X under .";
    Squares upper = {0};
    if (!read_squares(parser, &upper))
        return false;
    if (letter->squares.count > 1 || upper.count > 1)
        return report_error(parser->reader.diagnostics, parser->value, _("'under' takes one square on each side"));
    letter->squares.items[letter->squares.count++] = upper.items[0];
    return words_end(parser);
}

/* NO_LETTER after an error. */
static int read_grid_letter(PatternParser *parser)
{
    int letter = span_length(parser->word) == 1 ? letter_of(*parser->text) : NO_LETTER;
    if (letter == NO_LETTER) {
        words_expected(parser, _("a letter of the grid"));
    } else if (!parser->pattern->letters[letter].in_grid) {
        report_error(parser->reader.diagnostics, parser->word, _("the grid has no square '%s'"), parser->text);
        return NO_LETTER;
    }
    words_next(parser);
    return letter;
}

/* where: "anywhere" | "in" letter */
static bool read_where(PatternParser *parser, const char *wanted, int *letter)
{
    if (words_take(parser, "in"))
        return (*letter = read_grid_letter(parser)) != NO_LETTER;
    return words_take(parser, "anywhere") || words_expected(parser, wanted);
}

/* one: square+ where */
static bool read_one(PatternParser *parser)
{
    One one = {0};
    if (!read_squares(parser, &one.squares) || !read_where(parser, _("'anywhere', or 'in' and a letter"), &one.letter))
        return false;
    ARRAY_PUSH(parser->arena, parser->pattern->ones, one);
    return words_end(parser);
}

static bool read_start_square(PatternParser *parser, Start *start)
{
    Span first = parser->word;
    if (!words_take_number(parser, &start->point.x))
        return read_where(parser, _("x,y, 'anywhere', or 'in' and a letter"), &start->letter);
    if (!words_take_number(parser, &start->point.y))
        return words_expected(parser, _("a number"));
    World grid = *parser->pattern->grid;
    grid.robot = start->point;
    int errors = parser->reader.diagnostics->errors;
    reader_check_robot(&parser->reader, &grid, words_since(parser, first));
    return parser->reader.diagnostics->errors == errors;
}

/* robot: (x "," y | where) ("any" | heading)* */
static bool read_robot(PatternParser *parser)
{
    Start start = {0};
    if (!read_start_square(parser, &start))
        return false;
    unsigned headings = 0;
    while (span_length(parser->word) > 0) {
        int heading = 0;
        while (heading < HEADING_COUNT && !words_take(parser, heading_names[heading]))
            heading++;
        if (heading == HEADING_COUNT && !words_take(parser, "any"))
            return words_expected(parser, "east, north, west, south, any");
        headings |= heading == HEADING_COUNT ? ~0U : 1U << heading;
    }
    for (Heading heading = 0; heading < HEADING_COUNT; heading++)
        if ((headings ? headings : 1U << HEADING_EAST) & 1U << heading)
            start.headings[start.heading_count++] = heading;
    ARRAY_PUSH(parser->arena, parser->pattern->starts, start);
    return true;
}

/* turn: "any" */
static bool read_turn(PatternParser *parser)
{
    parser->pattern->turns = true;
    return words_take(parser, "any") ? words_end(parser) : words_expected(parser, "any");
}

static bool read_most_marks(PatternParser *parser)
{
    return words_take_number(parser, &parser->pattern->most_marks) ? words_end(parser)
                                                                   : words_expected(parser, _("a number"));
}

/* ignore: letter+ */
static bool read_ignore(PatternParser *parser)
{
    do {
        int letter = read_grid_letter(parser);
        if (letter == NO_LETTER)
            return false;
        parser->pattern->letters[letter].ignored = parser->pattern->ignores = true;
    } while (span_length(parser->word) > 0);
    return true;
}

const char *const pattern_key_names[] = {"repeat", "one", "robot", "turn", "most-marks", "ignore", NULL};

/* In the order of the names. */
static const struct {
    bool (*read)(PatternParser *parser);
    const char *example;
    bool only_once;
} KEYS[] = {
    {read_repeat, "repeat: columns 2-3, 1-9 times", false},
    {read_one, "one: 1 in a", false},
    {read_robot, "robot: 3,4 east north", false},
    {read_turn, "turn: any", true},
    {read_most_marks, "most-marks: 9", true},
    {read_ignore, "ignore: a b", false},
};
_Static_assert(COUNT_OF(KEYS) + 1 == COUNT_OF(pattern_key_names), "each key has a name");

void read_pattern_keys(PatternParser *parser)
{
    Span given[COUNT_OF(KEYS)] = {0};
    ARRAY_EACH (const GivenKey, key, parser->keys) {
        const char *name = reader_key(&parser->reader, key->name);
        int which = word_index(name, pattern_key_names);
        words_start(parser, key->value, which >= 0 ? KEYS[which].example : "a: . 1-3 X");
        if (which < 0) {
            Letter *letter = &parser->pattern->letters[letter_of(*name)];
            if (key_is_first(key->name, &letter->where, parser->reader.diagnostics))
                read_letter(parser, letter);
        } else if (!KEYS[which].only_once || key_is_first(key->name, &given[which], parser->reader.diagnostics)) {
            KEYS[which].read(parser);
        }
    }
}
