/* The key "repeat", and how the repeats of a pattern lie in one another. */
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "tools/school/pattern/parser.h"

#include <stdlib.h>

static int grid_size(const Pattern *pattern, Axis axis)
{
    return axis == AXIS_COLUMNS ? pattern->grid->width : pattern->grid->height;
}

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
bool read_repeat(PatternParser *parser)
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
    Repeat repeat = {.shared = count > 1};
    if (!words_range(parser, _("how many times"), &repeat.least, &repeat.most))
        return false;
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
    if (a->from != b->from || a->to != b->to)
        return a->from != b->from ? a->from - b->from : b->to - a->to;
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
        ARRAY_EACH (const Part, part, pattern->parts[axis])
            if (part->from <= line && line <= part->to) {
                copies = MIN(copies * pattern->repeats.items[part->repeat].most, MOST_WORLD_SIDE + 1);
                innermost = part->where;
            }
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

bool settle_repeats(PatternParser *parser)
{
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Parts parts = parser->pattern->parts[axis];
        if (parts.count > 0)
            qsort(parts.items, (size_t)parts.count, sizeof(Part), compare_parts);
        for (int inner = 0; inner < parts.count; inner++)
            for (int outer = 0; outer < inner; outer++)
                if (!check_overlap(&parts.items[outer], &parts.items[inner], parser->reader.diagnostics))
                    return false;
        if (!measure(parser->pattern, axis, parser->reader.diagnostics))
            return false;
    }
    return true;
}
