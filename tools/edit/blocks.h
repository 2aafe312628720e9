/* Which of Karel's lines belong together. The tree cannot say, since it stops short in a text with many errors and
 * leaves out the lines that are half written. */
#ifndef BLOCKS_H
#define BLOCKS_H

#include "compiler/front/reading.h"

/* A line that is not blank. */
typedef struct BlockRow {
    const Line *line;
    LineKind role;                 /* what it is, or what it is on the way to being: "KDYZ JE" is a LINE_IF */
    int depth;                     /* the levels by which it should be indented */
    const struct BlockRow *opener; /* of the block that it stands in, or ends; or NULL */
    const struct BlockRow *end;    /* of the block that it opens; NULL if that has none */
} BlockRow;

typedef struct {
    const BlockRow *rows, *rows_end;
    bool dictionary;
    const char *city; /* where a project's city starts, or NULL */
} Blocks;

Blocks blocks_find(Arena *arena, const FrontReading *reading);

/* Each takes a place on a line, and may return NULL: the statement on that line, the nearest above, the nearest below.
 */
const BlockRow *row_at(const Blocks *blocks, Span place);
const BlockRow *row_above(const Blocks *blocks, Span place);
const BlockRow *row_below(const Blocks *blocks, Span place);

/* The opener of the block that is open once this row has been read. Both may be NULL. */
const BlockRow *row_open_after(const BlockRow *row);

/* Whether the block, or one round it, has no end. A new block takes the end of the one that it is written in. */
bool row_is_short_of_end(const BlockRow *opener);

static inline Span row_span(const BlockRow *row)
{
    return row->line->place.span;
}

static inline bool role_is_loop(LineKind role)
{
    return role == LINE_REPEAT || role == LINE_WHILE;
}

static inline bool role_has_condition(LineKind role)
{
    return role == LINE_IF || role == LINE_WHILE || role == LINE_UNTIL;
}

/* Such a line stands under its opener. */
static inline bool role_outdents(LineKind role)
{
    return role == LINE_ELSE || line_closes(role);
}

static inline bool blocks_in_city(const Blocks *blocks, Span place)
{
    return blocks->city && place.start >= blocks->city;
}

#endif
