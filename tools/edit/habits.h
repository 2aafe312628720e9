/* How a file's author writes Karel: KDYŽ, KDYZ, když or Když, and how far they indent. */
#ifndef HABITS_H
#define HABITS_H

#include "tools/edit/blocks.h"

typedef enum { CASE_UPPER, CASE_LOWER, CASE_TITLE, CASE_COUNT } LetterCase;

typedef struct {
    bool accents;
    LetterCase letter_case;
    const char *step; /* one level of indentation */
} Habits;

/* What most of the first lines do. A file that does not show gets capitals, accents and two spaces. */
Habits habits_find(Arena *arena, const Blocks *blocks);

LetterCase letter_case_of(Span statement);

/* Karel's words, given in capitals without accents. */
const char *habits_spell(Arena *arena, Habits habits, Span words);

#endif
