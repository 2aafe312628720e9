/* An entry in the user's language: what the table, the workbook, the pages and the studio all say of it. */
#ifndef WORDING_H
#define WORDING_H

#include "tools/school/grade/grade.h"

typedef enum { SCORE_PASSED, SCORE_POINTS, SCORE_MEMORY, SCORE_TIME, SCORE_COUNT } Score;

/* With the par, or the most that there is to get. */
const char *score_heading(Arena *arena, const Grades *grades, Score score);

/* False where there is none: nothing has one unless it was graded, and only what works on show has a time. */
bool entry_score(const Entry *entry, Score score, double *value);

/* "" where there is none. */
const char *entry_score_text(Arena *arena, const Entry *entry, Score score);

/* "hit a wall (line 2): Karel walked into a wall" */
const char *finding_in_words(Arena *arena, const Finding *finding);

/* Why it is not graded, or has fewer points than its worlds would earn; and the patterns that it was too slow for. */
Texts entry_reservations(Arena *arena, const Entry *entry);

/* Those, and its failures. They name nobody. */
Texts entry_verdicts(Arena *arena, const Entry *entry);

/* What it means to pass that pattern: "right in all 4,096 worlds". NULL if nobody did, or for a world on show. */
const char *pattern_pass_in_words(const Grades *grades, int check);

/* That the pupil handed in other programs too, or NULL. */
const char *entry_among_several(Arena *arena, const Entry *entry);

typedef ARRAY(const Entry *) Entries;

/* Other pupils' programs that are the same apart from names, comments and layout, in the order of the rows. */
Entries entry_same_as(Arena *arena, const Entry *entry);

/* The first few of those by name, or NULL. */
const char *entry_same_as_text(Arena *arena, const Grades *grades, const Entry *entry);

/* Goes with any list of those. */
const char *same_as_caution(void);

/* The pupil, or the file where no more is known; safe to show. */
const char *entry_label(Arena *arena, const Grades *grades, const Entry *entry);
const char *label_heading(const Grades *grades);

const char *texts_joined(Arena *arena, Texts texts, const char *separator);

#endif
