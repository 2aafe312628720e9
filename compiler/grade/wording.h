/* An entry in the user's language: what the table, the workbook, the pages and the studio all say of it. */
#ifndef WORDING_H
#define WORDING_H

#include "compiler/grade/grade.h"

typedef enum { SCORE_PASSED, SCORE_POINTS, SCORE_MEMORY, SCORE_TIME, SCORE_COUNT } Score;

/* With the par, or the most that there is to get. */
const char *score_heading(Arena *arena, const Grades *grades, Score score);

/* False where there is none: nothing has one unless it was graded, and only what works on show has a time. */
bool entry_score(const Entry *entry, Score score, double *value);

/* "" where there is none. */
const char *entry_score_text(Arena *arena, const Entry *entry, Score score);

/* "hit a wall (line 2): Karel walked into a wall" */
const char *finding_in_words(Arena *arena, const Finding *finding);

/* Why it has fewer points than its worlds would earn, or why it is not graded. */
Texts entry_reservations(Arena *arena, const Entry *entry);

/* Those, and its failures; or, with no failure, how far each pattern was tried. They name nobody. */
Texts entry_verdicts(Arena *arena, const Entry *entry);

/* "one of this pupil's 2 programs", or NULL. */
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
