/* What the files of the editing core share. */
#ifndef ANALYSIS_H
#define ANALYSIS_H

#include "tools/edit/blocks.h"
#include "tools/edit/edit.h"
#include "tools/edit/habits.h"

struct Analysis {
    Arena *arena;
    const Source *source;
    FrontReading reading;
    Diagnostics diagnostics;
    bool karel;
    Blocks blocks; /* of Karel */
    Habits habits;
    WordList *procedures; /* found when they are first asked for; till then its count is -1 */
    const char **tints;   /* likewise */
};

/* The empty span at a position, which is kept within the text. */
Span analysis_point(const Analysis *analysis, int at);

/* Puts two texts in place of the span, with the cursor between them. */
Change change_of(const Analysis *analysis, Span span, const char *before_cursor, const char *after_cursor);

/* Karel's own words, written in capitals without accents, as this file would have them; a tab becomes its step. Names
 * and Robotín stay as they are. */
const char *analysis_spelt(const Analysis *analysis, const char *text);

#endif
