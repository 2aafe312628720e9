/* The marks as a table, which the terminal, the workbook and the overview all show: of rows by their scores for one
 * exercise, and of pupils by levels for a term. */
#ifndef GRADE_TERM_H
#define GRADE_TERM_H

#include "tools/school/grade/marks.h"

typedef enum { TONE_PLAIN, TONE_RIGHT, TONE_WRONG, TONE_UNSURE } Tone;

typedef struct {
    MarkCell mark;
    Tone tone;
    const Entry *entry; /* whose page it leads to, or NULL */
    const char *link;   /* to that page, once a report has written it */
    const char *title;  /* of the level that it heads, or NULL */
} TableCell;

typedef ARRAY(TableCell) TableLine;

typedef struct {
    TableLine headings; /* a level's is its number */
    ARRAY(TableLine) rows;
    ARRAY(TableLine) sums; /* of each level, with no more cells than that */
    int first_note;        /* A line has a name, then numbers, and from this cell on words. */
    Texts names;           /* of a term's columns, as in CSV */
    Texts remarks;         /* on how to read it */
} MarkTable;

void table_line_add(Arena *arena, TableLine *line, const char *text, Tone tone);

/* A row for each entry, with no notes yet. */
MarkTable exercise_table(Arena *arena, const Grades *grades, ColumnPlace place);

/* The notes call a level by its number or, for scripts, by its exercise's name. */
MarkTable term_table(Arena *arena, const Term *term, bool for_scripts);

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
