#include "tools/edit/blocks.h"

#include "runtime/os/files.h"
#include "runtime/world/world_file.h"

#include <string.h>

static bool heads_block(const Outline *outline, const Line *line)
{
    const Line *next = line + 1;
    while (next < outline_end(outline) && next->meaning.kind == LINE_NONE)
        next++;
    return next < outline_end(outline) && line_indentation(next) > line_indentation(line);
}

/* What a name would be if no procedure had it. */
static LineKind role_of_unknown(const Outline *outline, const Line *line, const BlockRow *opener)
{
    LineKind resembles = line->meaning.resembles;
    if (line_opens(resembles) || (resembles == LINE_UNTIL && opener && role_is_loop(opener->role)))
        return resembles;
    const char *text = line->place.span.start;
    if (opener && opener->role == LINE_IF && (!strncasecmp(text, "konec ", 6) || !strncasecmp(text, "konec,", 6)))
        return LINE_ELSE;
    if (!heads_block(outline, line))
        return LINE_NAME;
    return opener ? LINE_IF : LINE_DEFINE;
}

static LineKind role_of(const FrontReading *reading, bool dictionary, const Line *line, const BlockRow *opener)
{
    if (line->meaning.kind != LINE_NAME)
        return line->meaning.kind;
    if (dictionary && !opener)
        return LINE_DEFINE;
    LineKind role = role_of_unknown(&reading->outline, line, opener);
    return role == LINE_NAME || names_find(reading->names, line->place.span) ? LINE_NAME : role;
}

/* A project is a dictionary even before its first procedure is whole. */
static bool is_dictionary(const FrontReading *reading)
{
    const Tree *tree = reading->tree;
    return reading->outline.dictionary || (file_ends_in(tree->source->name, ENDING_K99) &&
                                           tree->procedures.count == 0 && !nodes_do_something(tree->main->body));
}

Blocks blocks_find(Arena *arena, const FrontReading *reading)
{
    const Outline *outline = &reading->outline;
    BlockRow *rows = ARENA_NEW(arena, BlockRow, outline->lines.count);
    Blocks blocks = {rows, rows + outline->lines.count, is_dictionary(reading), NULL};
    if (reading->tree->language == KAREL_LANGUAGE_KAREL)
        blocks.city = project_city_start(reading->tree->source);
    const BlockRow *open = NULL;
    for (BlockRow *row = rows; row < blocks.rows_end; row++) {
        row->line = &outline->lines.items[row - rows];
        row->role = role_of(reading, blocks.dictionary, row->line, open);
        row->opener = row->role == LINE_DEFINE ? NULL : open;
        row->depth = row->opener ? open->depth + !role_outdents(row->role) : 0;
        if (open && line_closes(row->role))
            rows[open - rows].end = row;
        open = row_open_after(row);
    }
    return blocks;
}

/* The first row that starts at or after the text. */
static const BlockRow *row_from(const Blocks *blocks, const char *text)
{
    const BlockRow *low = blocks->rows;
    for (const BlockRow *high = blocks->rows_end; low < high;) {
        const BlockRow *middle = low + (high - low) / 2;
        if (row_span(middle).start < text)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const BlockRow *row_at(const Blocks *blocks, Span place)
{
    Span line = span_whole_line(place);
    const BlockRow *row = row_from(blocks, line.start);
    return row < blocks->rows_end && row_span(row).start <= line.end && row->role != LINE_NONE ? row : NULL;
}

const BlockRow *row_above(const Blocks *blocks, Span place)
{
    for (const BlockRow *row = row_from(blocks, span_whole_line(place).start); row > blocks->rows;)
        if ((--row)->role != LINE_NONE)
            return row;
    return NULL;
}

const BlockRow *row_below(const Blocks *blocks, Span place)
{
    for (const BlockRow *row = row_from(blocks, span_whole_line(place).end); row < blocks->rows_end; row++)
        if (row->role != LINE_NONE)
            return row;
    return NULL;
}

const BlockRow *row_open_after(const BlockRow *row)
{
    if (!row || line_opens(row->role))
        return row;
    return row->opener && line_closes(row->role) ? row->opener->opener : row->opener;
}

bool row_is_short_of_end(const BlockRow *opener)
{
    while (opener && opener->end)
        opener = opener->opener;
    return opener != NULL;
}
