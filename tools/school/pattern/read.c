/* Reads a pattern with the world's reader, which hands over the keys and the symbols that are a pattern's own. A
 * function here that returns bool returns false after an error, unless it says otherwise. */
#include "runtime/world/reader.h"
#include "tools/school/pattern/rules.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    Span name, value;
} GivenKey;

typedef struct {
    WorldReader reader; /* first, so that it leads back here */
    Arena *arena;
    Pattern *pattern;
    ARRAY(GivenKey) keys;
    int rules;

    /* The value that is being read. A word is a number, a run of letters or one other character. */
    Span value, word, previous;
    const char *text;    /* of the word, as it is compared; empty at the end */
    const char *example; /* of the key, for errors */
} PatternParser;

/* Splits the value of a pattern's key into words. Blanks and commas only part them. */

typedef enum { CHARACTER_GAP, CHARACTER_DIGIT, CHARACTER_LETTER, CHARACTER_OTHER } CharacterKind;

static CharacterKind next_kind(const char **at, const char *end)
{
    int character = unicode_next(at, end);
    while (unicode_is_word(character) && *at < end) { /* A soft hyphen does not part a word. */
        const char *next = *at;
        if (!unicode_is_invisible(unicode_next(&next, end)))
            break;
        *at = next;
    }
    if (character == ',' || unicode_is_trimmed(character))
        return CHARACTER_GAP;
    if (character >= '0' && character <= '9')
        return CHARACTER_DIGIT;
    return unicode_is_word(character) ? CHARACTER_LETTER : CHARACTER_OTHER;
}

static const char *skip(const char *at, const char *end, CharacterKind kind)
{
    for (const char *next = at; next < end && next_kind(&next, end) == kind;)
        at = next;
    return at;
}

static void words_next(PatternParser *parser)
{
    const char *end = parser->value.end;
    const char *start = skip(parser->word.end, end, CHARACTER_GAP);
    const char *at = start;
    CharacterKind kind = at < end ? next_kind(&at, end) : CHARACTER_OTHER;
    parser->previous = parser->word;
    parser->word = (Span){parser->value.source, start, kind == CHARACTER_OTHER ? at : skip(at, end, kind)};
    parser->text = span_loose_key(parser->arena, parser->word);
}

static void words_start(PatternParser *parser, Span value, const char *example)
{
    parser->value = value;
    parser->example = example;
    parser->word = (Span){value.source, value.start, value.start};
    words_next(parser);
}

/* Takes the word if it is the one wanted, and says whether it was. */
static bool words_take(PatternParser *parser, const char *text)
{
    if (strcmp(parser->text, text) != 0)
        return false;
    words_next(parser);
    return true;
}

static bool words_take_number(PatternParser *parser, int *number)
{
    if (*parser->text < '0' || *parser->text > '9')
        return false;
    long long value = strtoll(parser->text, NULL, 10);
    *number = (int)MIN(value, INT_MAX);
    words_next(parser);
    return true;
}

static int letter_of(int character)
{
    int small = character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
    return small >= 'a' && small <= 'z' && !strchr("xov", small) ? small - 'a' + 1 : NO_LETTER;
}

/* Reports that something else belongs here. */
static bool words_expected(PatternParser *parser, const char *wanted)
{
    Diagnostics *diagnostics = parser->reader.diagnostics;
    if (span_length(parser->word) > 0)
        report_error(diagnostics, parser->word, _("'%s' does not belong here; expected: %s"),
                     span_quote(parser->arena, parser->word), wanted);
    else
        report_error(diagnostics, parser->word, _("the line ends too soon; expected: %s"), wanted);
    report_help(diagnostics, _("write it like '%s'"), parser->example);
    return false;
}

static bool words_end(PatternParser *parser)
{
    return span_length(parser->word) == 0 || words_expected(parser, _("the end of the line"));
}

/* From that word to the last one taken. */
static Span words_since(const PatternParser *parser, Span first)
{
    return (Span){first.source, first.start, parser->previous.end};
}

/* N or N-M. */
static bool words_range(PatternParser *parser, const char *wanted, int *from, int *to)
{
    Span first = parser->word;
    if (!words_take_number(parser, from))
        return words_expected(parser, wanted);
    *to = *from;
    if (words_take(parser, "-") && !words_take_number(parser, to))
        return words_expected(parser, _("a number"));
    return *from <= *to || report_error(parser->reader.diagnostics, words_since(parser, first),
                                        _("the smaller number comes first: %d-%d"), *to, *from);
}

/* Counts a rule, and refuses one too many. */
static bool parser_has_room(PatternParser *parser, Span where)
{
    if (++parser->rules == MOST_PATTERN_RULES + 1)
        report_error(parser->reader.diagnostics, where, _("a pattern may have at most %d keys, parts and arrows"),
                     MOST_PATTERN_RULES);
    return parser->rules <= MOST_PATTERN_RULES;
}

/* The key "repeat", and how the repeats of a pattern lie in one another. */

/* AXIS_COUNT if the word names neither. */
static Axis take_axis(PatternParser *parser)
{
    if (words_take(parser, "column") || words_take(parser, "columns"))
        return AXIS_COLUMNS;
    return words_take(parser, "row") || words_take(parser, "rows") ? AXIS_ROWS : AXIS_COUNT;
}

/* part: ("column" | "columns") range ("rising" | "falling")? | ("row" | "rows") range */
static bool read_part(PatternParser *parser, Axis axis, Part *part)
{
    Pattern *pattern = parser->pattern;
    Span first = parser->previous;
    if (!words_range(parser, _("a number"), &part->from, &part->to))
        return false;
    part->where = words_since(parser, first);
    if (part->from < 1 || part->to > grid_size(pattern, axis))
        return report_error(parser->reader.diagnostics, part->where,
                            _("this is outside the grid, which is %d wide and %d high"), pattern->grid->width,
                            pattern->grid->height);
    if (axis == AXIS_COLUMNS && words_take(parser, "rising"))
        part->slant = SLANT_RISING;
    else if (axis == AXIS_COLUMNS && words_take(parser, "falling"))
        part->slant = SLANT_FALLING;
    return parser_has_room(parser, part->where);
}

/* repeat: part+ range "times"? */
static bool read_repeat(PatternParser *parser)
{
    Pattern *pattern = parser->pattern;
    Diagnostics *diagnostics = parser->reader.diagnostics;
    int parts[AXIS_COUNT] = {0};
    bool slants = false;
    for (Axis axis; (axis = take_axis(parser)) != AXIS_COUNT; parts[axis]++) {
        Part part = {.repeat = pattern->repeats.count};
        if (!read_part(parser, axis, &part))
            return false;
        slants |= part.slant != SLANT_NONE;
        ARRAY_PUSH(parser->arena, pattern->parts[axis], part);
    }
    int count = parts[AXIS_COLUMNS] + parts[AXIS_ROWS];
    if (count == 0)
        return words_expected(parser, _("'column' or 'row'"));
    Repeat repeat = {.shared = count > 1, .counts = parser->word};
    if (!words_range(parser, _("how many times"), &repeat.least, &repeat.most))
        return false;
    repeat.counts = words_since(parser, repeat.counts);
    if (repeat.most == 0)
        return report_error(diagnostics, parser->previous, _("this part would never be there"));
    ARRAY_PUSH(parser->arena, pattern->repeats, repeat);
    if (slants && parts[AXIS_ROWS] != 1) {
        report_error(diagnostics, parser->value, _("columns that rise or fall need one part of rows to go with them"));
        report_help(diagnostics, _("write it like '%s'"), "repeat: row 1, column 2 rising, 1-9 times");
        return false;
    }
    if (slants)
        pattern->parts[AXIS_ROWS].items[pattern->parts[AXIS_ROWS].count - 1].slant = SLANT_RISING;
    if (!words_take(parser, "times"))
        words_take(parser, "time");
    return words_end(parser);
}

/* Of two parts that are the same, stairs are the outer, and then the one that is written first. */
static int compare_parts(const void *one, const void *other)
{
    const Part *a = one;
    const Part *b = other;
    if (a->from != b->from)
        return a->from - b->from;
    if (a->to != b->to)
        return b->to - a->to;
    int stairs = (b->slant != SLANT_NONE) - (a->slant != SLANT_NONE);
    return stairs ? stairs : (int)(a->where.start - b->where.start);
}

static bool check_overlap(const Part *outer, const Part *inner, Diagnostics *diagnostics)
{
    if (inner->from > outer->to)
        return true;
    if (inner->repeat == outer->repeat)
        report_error(diagnostics, inner->where, _("the parts of one repeat may not overlap"));
    else if (inner->to > outer->to)
        report_error(diagnostics, inner->where, _("a repeat must lie wholly inside another, or wholly outside it"));
    else if (inner->slant && outer->slant)
        report_error(diagnostics, inner->where, _("stairs may not lie inside other stairs"));
    else
        return true;
    report_note(diagnostics, outer->where, _("it overlaps this part"));
    return false;
}

/* Each column or row of the grid comes as many times as the product of the repeats round it. */
static bool measure(Pattern *pattern, Axis axis, Diagnostics *diagnostics)
{
    Span innermost = {0};
    for (int line = 1; line <= grid_size(pattern, axis); line++) {
        long long copies = 1;
        long long fewest = 1;
        ARRAY_EACH (const Part, part, pattern->parts[axis])
            if (part->from <= line && line <= part->to) {
                copies = MIN(copies * pattern->repeats.items[part->repeat].most, MOST_WORLD_SIDE + 1);
                fewest = MIN(fewest * pattern->repeats.items[part->repeat].least, copies);
                innermost = part->where;
            }
        pattern->smallest[axis] += (int)fewest;
        pattern->largest[axis] += (int)copies;
        if (pattern->largest[axis] > MOST_WORLD_SIDE) {
            report_error(diagnostics, innermost,
                         axis == AXIS_COLUMNS ? _("a world may be at most %d squares wide")
                                              : _("a world may be at most %d squares high"),
                         MOST_WORLD_SIDE);
            report_help(diagnostics, _("repeat it fewer times"));
            return false;
        }
    }
    return true;
}

/* Puts the parts in order, and checks how they lie and how large they grow. */
static bool settle_repeats(PatternParser *parser)
{
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Parts parts = parser->pattern->parts[axis];
        ARRAY_SORT(parts, compare_parts);
        for (int inner = 0; inner < parts.count; inner++)
            for (int outer = 0; outer < inner; outer++)
                if (!check_overlap(&parts.items[outer], &parts.items[inner], parser->reader.diagnostics))
                    return false;
        if (!measure(parser->pattern, axis, parser->reader.diagnostics))
            return false;
    }
    return true;
}

/* The keys that a pattern has and a world has not. */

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
    if (*text >= '0' && *text <= '9')
        return true;
    return span_length(parser->word) == 1 && strchr(".Xx#o*", *parser->word.start);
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
    if (!headings)
        headings = 1U << HEADING_EAST;
    for (Heading heading = 0; heading < HEADING_COUNT; heading++)
        if (headings >> heading & 1)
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

/* After its x. As in a world, a square outside the grid is passed over. NO_LETTER after an error. */
static int read_ignored_square(PatternParser *parser, Point point)
{
    const Pattern *pattern = parser->pattern;
    Span first = parser->previous;
    if (!words_take_number(parser, &point.y)) {
        words_expected(parser, _("a number"));
        return NO_LETTER;
    }
    if (!world_contains(pattern->grid, point))
        return IGNORED_SQUARE;
    unsigned char *letter = &pattern->grid_letters[world_at(pattern->grid, point) - pattern->grid->squares];
    if (*letter == NO_LETTER)
        *letter = IGNORED_SQUARE;
    if (*letter == IGNORED_SQUARE || *letter == QUESTION_MARK)
        return *letter;
    report_error(parser->reader.diagnostics, words_since(parser, first), _("this square has a letter: name that"));
    return NO_LETTER;
}

/* ignore: (letter | x "," y)+ */
static bool read_ignore(PatternParser *parser)
{
    do {
        Point point = {0};
        int letter =
            words_take_number(parser, &point.x) ? read_ignored_square(parser, point) : read_grid_letter(parser);
        if (letter == NO_LETTER)
            return false;
        parser->pattern->letters[letter].ignored = parser->pattern->ignores = true;
    } while (span_length(parser->word) > 0);
    return true;
}

static const char *const pattern_key_names[] = {"repeat", "one", "robot", "turn", "most-marks", "ignore", NULL};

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

static void read_pattern_keys(PatternParser *parser)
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

static void refuse_key(const WorldReader *reader, Span name, const char *key)
{
    Diagnostics *diagnostics = reader->diagnostics;
    if (strlen(key) == 1 && strchr("xov", *key)) {
        report_error(diagnostics, name, _("'x', 'o' and 'v' are squares already: take another letter"));
        return;
    }
    if (strcmp(key, "goal") == 0) {
        report_error(diagnostics, name,
                     _("a pattern has no goal of its own: its goals come from the exercise's solution"));
        return;
    }
    report_error(diagnostics, name, _("a pattern has no key named '%s'"), span_quote(diagnostics->arena, name));
    const char *meant = spelling_nearest(key, pattern_key_names);
    if (!meant)
        meant = spelling_nearest(key, key_names);
    report_suggestion(diagnostics, meant);
    if (!meant)
        report_help(diagnostics, _("the keys are single letters, repeat, one, robot, turn, most-marks, ignore and "
                                   "those of a world; a comment starts with ';'"));
}

static bool is_letter_key(const char *key)
{
    return strlen(key) == 1 && letter_of(*key) != NO_LETTER;
}

/* The keys are only gathered here, since they speak of the grid. */
static bool take_key(WorldReader *reader, Span name, Span value)
{
    PatternParser *parser = (PatternParser *)reader;
    const char *key = reader_key(reader, name);
    if (is_letter_key(key) || word_index(key, pattern_key_names) >= 0) {
        if (parser_has_room(parser, name))
            ARRAY_PUSH(parser->arena, parser->keys, (GivenKey){name, value});
    } else if (word_index(key, key_names) >= 0) {
        return false;
    } else {
        refuse_key(reader, name, key);
    }
    return true;
}

static bool has_key(const PatternParser *parser, int letter)
{
    ARRAY_EACH (const GivenKey, key, parser->keys) {
        const char *name = reader_key(&parser->reader, key->name);
        if (is_letter_key(name) && letter_of(*name) == letter)
            return true;
    }
    return false;
}

static bool take_symbol(WorldReader *reader, Point point, int symbol, Span where)
{
    PatternParser *parser = (PatternParser *)reader;
    Pattern *pattern = parser->pattern;
    const char *arrow = symbol > 0 && symbol < 0x80 ? strchr(heading_arrows, symbol) : NULL;
    if (arrow && parser_has_room(parser, where))
        ARRAY_PUSH(parser->arena, pattern->starts, (Start){point, NO_LETTER, {(Heading)(arrow - heading_arrows)}, 1});
    int letter = symbol == '?' ? QUESTION_MARK : letter_of(symbol);
    if (letter == NO_LETTER)
        return arrow != NULL;
    if (letter != QUESTION_MARK && !pattern->letters[letter].in_grid && !has_key(parser, letter)) {
        report_error(reader->diagnostics, where, _("no line says what '%c' stands for"), symbol);
        report_help(reader->diagnostics, _("add a line like '%c: . X'"), symbol);
    }
    pattern->letters[letter].in_grid = true;
    pattern->ignores |= letter == QUESTION_MARK;
    pattern->grid_letters[world_at(pattern->grid, point) - pattern->grid->squares] = (unsigned char)letter;
    return true;
}

/* The squares that letters and "one" stand for show the language as those of the grid do. */
static void find_language(PatternParser *parser)
{
    WorldReader all = parser->reader;
    all.rows.room = all.rows.count; /* so that pushing moves the copy */
    ARRAY_EACH (const GivenKey, key, parser->keys) {
        const char *name = reader_key(&all, key->name);
        if (is_letter_key(name) || strcmp(name, "one") == 0)
            ARRAY_PUSH(parser->arena, all.rows, key->value);
    }
    reader_shows_language(&all, &parser->reader.language);
}

static bool read_grid(PatternParser *parser)
{
    WorldReader *reader = &parser->reader;
    Pattern *pattern = parser->pattern;
    find_language(parser);
    World *grid = pattern->grid = reader_lay_out(reader);
    if (!grid)
        return false;
    pattern->grid_letters = ARENA_NEW(parser->arena, unsigned char, grid->width * grid->height);
    reader_apply_keys(reader, grid);
    reader_fill_squares(reader, grid);
    pattern->has_home = reader->keys[KEY_HOME].start != NULL;
    pattern->has_lights = world_lights(grid) > 0;
    return true;
}

static void settle_start(PatternParser *parser)
{
    Pattern *pattern = parser->pattern;
    if (pattern->starts.count > 0)
        return;
    ARRAY_PUSH(parser->arena, pattern->starts, (Start){.point = {1, 1}, .heading_count = 1});
    reader_check_robot(&parser->reader, pattern->grid, (Span){0});
}

static void check_letters_used(const Pattern *pattern, Diagnostics *diagnostics)
{
    for (const Letter *letter = pattern->letters; letter < pattern->letters + LETTER_COUNT; letter++)
        if (letter->where.start && !letter->in_grid)
            report_error(diagnostics, letter->where, _("the grid has no square '%s'"),
                         span_quote(diagnostics->arena, letter->where));
}

static bool check_not_empty(const Pattern *pattern, const Source *source, Diagnostics *diagnostics)
{
    Arena *scratch = arena_new();
    bool found = sequence_world(sequence_new(scratch, pattern, 1, 1), 0) != NULL;
    arena_free(scratch);
    if (found)
        return true;
    report_error(diagnostics, (Span){.source = source}, _("no world was found that fits this pattern"));
    report_help(diagnostics, _("the robot and each 'one' need a square, a maze must reach every open square, and the "
                               "marks must keep to 'most-marks'"));
    return false;
}

static Pattern *read_pattern(const Source *source, Diagnostics *diagnostics)
{
    int errors = diagnostics->errors;
    Pattern *pattern = ARENA_NEW(diagnostics->arena, Pattern, 1);
    pattern->most_marks = INT_MAX;
    pattern->letters[QUESTION_MARK] = (Letter){LETTER_ANY_OF, .squares.count = 1, .ignored = true};
    PatternParser parser = {
        .reader = {.source = source, .diagnostics = diagnostics, .take_key = take_key, .take_symbol = take_symbol},
        .arena = diagnostics->arena,
        .pattern = pattern,
    };
    if (!reader_sort_lines(&parser.reader) || !read_grid(&parser) || diagnostics->errors > errors)
        return NULL;
    read_pattern_keys(&parser);
    check_letters_used(pattern, diagnostics);
    if (diagnostics->errors > errors || !settle_repeats(&parser))
        return NULL;
    settle_start(&parser);
    return diagnostics->errors == errors && check_not_empty(pattern, source, diagnostics) ? pattern : NULL;
}

Pattern *pattern_read(const Source *source, Diagnostics *diagnostics)
{
    Pattern *pattern = read_pattern(source, diagnostics);
    if (!pattern)
        pasted_explain(source, diagnostics);
    return pattern;
}

bool pattern_has_lights(const Pattern *pattern)
{
    return pattern->has_lights;
}

bool pattern_ignores_squares(const Pattern *pattern)
{
    return pattern->ignores;
}

int pattern_shortest_side(const Pattern *pattern)
{
    return MAX(1, MIN(pattern->smallest[AXIS_COLUMNS], pattern->smallest[AXIS_ROWS]));
}

static PatternRange range_of(const Pattern *pattern, int index)
{
    const Repeat *repeat = &pattern->repeats.items[index];
    PatternRange range = {RANGE_OF_PARTS, repeat->counts, repeat->least, repeat->most, .step = 1};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        ARRAY_EACH (const Part, part, pattern->parts[axis]) {
            if (part->repeat != index)
                continue;
            bool is_whole_side = !repeat->shared && pattern->parts[axis].count == 1;
            range.kind = axis == AXIS_COLUMNS ? RANGE_OF_COLUMNS : RANGE_OF_ROWS;
            range.from = part->from;
            range.to = part->to;
            if (part->slant) {
                range.kind = RANGE_OF_STEPS;
            } else if (repeat->shared) {
                range.kind = RANGE_OF_PARTS;
            } else if (is_whole_side) {
                range.kind = axis == AXIS_COLUMNS ? RANGE_OF_WIDTH : RANGE_OF_HEIGHT;
                range.step = part->to - part->from + 1;
                range.base = grid_size(pattern, axis) - range.step;
            }
        }
    return range;
}

PatternRanges pattern_ranges(Arena *arena, const Pattern *pattern)
{
    PatternRanges ranges = {0};
    for (int i = 0; i < pattern->repeats.count; i++)
        ARRAY_PUSH(arena, ranges, range_of(pattern, i));
    return ranges;
}

void pattern_set_immediate(Pattern *pattern, bool immediate)
{
    if (pattern->grid->language == KAREL_LANGUAGE_ROBOTIN)
        pattern->grid->immediate = immediate;
}
