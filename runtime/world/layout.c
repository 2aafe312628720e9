/* Decides whether a grid is a classic city or a free world, and how large. It refuses one that could be either. */
#include "runtime/base/bounds.h"
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "runtime/world/reader.h"

#include <string.h>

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

static void survey_row(const Reader *reader, Span row, Survey *survey)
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
        survey->all_indented &= blank || width > 0;
        survey->classic_symbols &= blank || (symbol >= '0' && symbol <= '9') || symbol == 'X' || symbol == 'x' ||
                                   (symbol == '?' && reader->goal_of);
    }
    if (width > survey->width) {
        survey->width = width;
        survey->widest = row;
    }
}

static int empty_lines(const Reader *reader)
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

static bool fit_classic(Reader *reader, const Survey *survey)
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

static bool check_free(const Reader *reader, const Survey *survey, bool may_be_classic)
{
    Diagnostics *diagnostics = reader->diagnostics;
    int rows = reader->rows.count;
    if (rows == 0)
        return report_error(diagnostics, (Span){.source = reader->source}, _("this world has no grid of squares"));
    if (survey->width > MOST_WORLD_SIDE)
        return report_error(diagnostics, survey->widest, _("a world may be at most %d squares wide"), MOST_WORLD_SIDE);
    if (may_be_classic && !survey->first_dot.start && survey->width <= CLASSIC_WIDTH && rows < CLASSIC_HEIGHT &&
        rows + empty_lines(reader) >= CLASSIC_HEIGHT)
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
static bool fit_goal(const Reader *reader, Survey *survey)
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

World *reader_lay_out(Reader *reader)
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
    bool may_be_classic = reader->language == KAREL_LANGUAGE_KAREL && !reader->keys[KEY_SIZE].start &&
                          !reader->take_symbol && (!owner || world_has_classic_size(owner));
    if (may_be_classic && survey.classic_symbols)
        return fit_classic(reader, &survey) ? world_default(reader->diagnostics->arena, reader->language) : NULL;
    if (!check_free(reader, &survey, may_be_classic) || (owner && !fit_goal(reader, &survey)))
        return NULL;
    return world_new(reader->diagnostics->arena, reader->language, survey.width, reader->rows.count);
}
