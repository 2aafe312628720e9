/* Reads a pattern with the world's reader, which hands over the keys and the symbols that are a pattern's own. */
#include "runtime/base/words.h"
#include "runtime/text/messages.h"
#include "runtime/text/spelling.h"
#include "tools/school/pattern/parser.h"

#include <limits.h>
#include <string.h>

static void refuse_key(const Reader *reader, Span name, const char *key)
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
    meant = meant ? meant : spelling_nearest(key, key_names);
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
static bool take_key(Reader *reader, Span name, Span value)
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

static bool take_symbol(Reader *reader, Point point, int symbol, Span where)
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
    Reader all = parser->reader;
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
    Reader *reader = &parser->reader;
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

Pattern *pattern_read(const Source *source, Diagnostics *diagnostics)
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

bool pattern_has_lights(const Pattern *pattern)
{
    return pattern->has_lights;
}

void pattern_set_immediate(Pattern *pattern, bool immediate)
{
    if (pattern->grid->language == KAREL_LANGUAGE_ROBOTIN)
        pattern->grid->immediate = immediate;
}
