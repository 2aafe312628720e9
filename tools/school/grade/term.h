/* A term as one table of pupils by levels, which the terminal, CSV, the workbook and the overview all show. */
#ifndef GRADE_TERM_H
#define GRADE_TERM_H

#include "tools/school/grade/marks.h"

typedef enum { TONE_PLAIN, TONE_RIGHT, TONE_WRONG, TONE_UNSURE } Tone;

typedef struct {
    MarkCell mark;
    Tone tone;
    const Entry *entry; /* the pupil's best at that level, or NULL */
} TermCell;

/* A name, a cell for each level, the totals, and then TERM_NOTES cells of words. */
typedef ARRAY(TermCell) TermLine;

enum { TERM_NOTES = 2 };

typedef struct {
    Texts names;       /* of the columns, as in CSV */
    TermLine headings; /* a level's is its number */
    ARRAY(TermLine) pupils;
    ARRAY(TermLine) sums; /* of each level, with no more cells than that */
    Texts remarks;        /* on how to read it */
} TermTable;

/* The notes call a level by its number or, for scripts, by its exercise's name. */
TermTable term_table(Arena *arena, const Term *term, bool for_scripts);

/* "7. Tidy up" */
const char *term_level_title(Arena *arena, const Term *term, const Grades *grades);

/* Of all its levels together. */
typedef struct {
    int rows, graded, right;
    bool is_all_right; /* and nobody's work was left out */
    Paths encodings;   /* as in Grades */
} TermTotals;

TermTotals term_totals(const Term *term);

/* One exercise by itself is printed with its worlds. */
void term_print_table(Arena *arena, const Term *term, FILE *out);
void term_print_csv(Arena *arena, const Term *term, FILE *out);
void term_print_json(const Term *term, FILE *out);

#endif
