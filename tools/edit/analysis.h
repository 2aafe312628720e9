/* What the files of the editing core share. */
#ifndef ANALYSIS_H
#define ANALYSIS_H

#include "compiler/front/reading.h"
#include "tools/edit/edit.h"

/* Which of Karel's lines belong together. The tree cannot say, since it stops short in a text with many errors and
 * leaves out the lines that are half written. */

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

/* How a file's author writes Karel: KDYŽ, KDYZ, když or Když, and how far they indent. */

typedef enum { CASE_UPPER, CASE_LOWER, CASE_TITLE, CASE_COUNT } LetterCase;

typedef struct {
    bool accents;
    LetterCase letter_case;
    const char *step; /* one level of indentation */
} WritingStyle;

LetterCase letter_case_of(Span statement);

/* Karel's words, given in capitals. */
const char *style_spell(Arena *arena, WritingStyle style, Span words);

struct Analysis {
    Arena *arena;
    const Source *source;
    FrontOptions options;
    FrontReading reading;
    Diagnostics diagnostics;
    bool karel;
    Blocks blocks; /* of Karel */
    WritingStyle style;
    WordList *procedures; /* found when they are first asked for; till then its count is -1 */
    const char **tints;   /* likewise */
};

/* The empty span at a position, which is kept within the text. */
Span analysis_point(const Analysis *analysis, int at);

/* Puts two texts in place of the span, with the cursor between them. */
Change change_of(const Analysis *analysis, Span span, const char *before_cursor, const char *after_cursor);

/* Karel's own words, written in Czech capitals, as this file would have them; a tab becomes its step. Names and Robotín
 * stay as they are. */
const char *analysis_spelt(const Analysis *analysis, const char *czech);

/* The same for words that are in the file's tongue already. */
const char *analysis_styled(const Analysis *analysis, const char *text);

/* Whether a course has come to these words, which for Karel are Czech. Outside one, it has. */
bool analysis_has_taught(const Analysis *analysis, const char *words);

/* The blanks that the span's line has. */
const char *indent_present(const Analysis *analysis, Span span);

/* Those that a new line below the span's should have. */
const char *indent_below(const Analysis *analysis, Span span);

#endif
