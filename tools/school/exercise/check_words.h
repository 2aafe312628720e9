/* A check as text, in the user's language, and as JSON. */
#ifndef CHECK_WORDS_H
#define CHECK_WORDS_H

#include "tools/school/exercise/check.h"

#include <jansson.h>

/* "hit a wall": a few words in the user's language, for a table. */
const char *outcome_in_words(Outcome outcome);

/* "4.5", with the decimal mark of the user's language. */
const char *points_in_words(Arena *arena, double points);

/* A line for each finding, then what is unmet, and the score. */
void check_print(Arena *arena, const Check *check, const Exercise *exercise, FILE *out);

json_t *check_json(const Check *check, const Exercise *exercise);

#endif
