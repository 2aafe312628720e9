/* What the report and the hand-out are made of. A page holds its style and its pictures, and runs nothing. */
#ifndef REPORT_PARTS_H
#define REPORT_PARTS_H

#include "runtime/view/pictures.h"
#include "tools/school/grade/term.h"

typedef struct {
    WorldView view;
    const char *address;
} Picture;

/* Most of a class gets the same pictures, so each is drawn once. */
typedef struct {
    Arena *arena;
    ARRAY(Picture) drawn;
} Gallery;

typedef struct {
    Arena *arena;
    Gallery *gallery;
    Stream out;
} HtmlPage;

/* The format is markup, in which each %s takes a text and keeps it text. There is also %d. */
PRINTF_LIKE(2, 3) void html(HtmlPage *page, const char *format, ...);

/* Up to the heading, which stands under the title. */
void page_open(HtmlPage *page, const char *title, const char *heading);
Bytes page_close(HtmlPage *page);

/* A statement or a hint, with its code set as code. */
void html_prose(HtmlPage *page, const Exercise *exercise, const char *text);

/* A large number, with a word under it. */
void html_tile(HtmlPage *page, const char *value, const char *label);

/* Coloured and numbered, with the lines marked at which these findings failed. */
void html_code(HtmlPage *page, const Entry *entry, const Finding *findings, int count);

/* The lines from the first to the last that differ, as they were and as they are, with a few round them. */
void html_change(HtmlPage *page, const char *before, const char *after);

void html_picture(HtmlPage *page, WorldView view, const char *description);
void html_figure(HtmlPage *page, WorldView view, const char *caption);

/* The start, what was wanted and what the program left, and a counterexample to save. */
void html_failure(HtmlPage *page, const Finding *finding);

/* Under the heading Marks. The card gets that class too. */
void html_table(HtmlPage *page, const MarkTable *table, const char *class);

/* An overview's first lines, for a term or for one exercise as a term of one. */
void html_totals(HtmlPage *page, const Term *term, const char *workbook);

void html_warning(HtmlPage *page, const Diagnostic *warning);

/* It names nobody else and links to nothing, so it can be sent to the pupil. */
Bytes pupil_page(Arena *arena, Gallery *gallery, const Grades *grades, const Entry *entry);

/* The links are to each entry's page, and to the workbook; any may be NULL. */
Bytes overview_page(Arena *arena, Gallery *gallery, const Grades *grades, const char *const *pages,
                    const char *workbook);

/* Links to the overview of a term's level, which is NULL if nobody tried it, and to each entry's page. */
typedef struct {
    const char *overview;
    const char **pupils;
} LevelPages;

Bytes term_page(Arena *arena, const Term *term, const LevelPages *links, const char *workbook);

/* The marks as an .xlsx file. No bytes after an error, which is reported for the path. */
Bytes workbook_of(const Term *term, const char *path, Diagnostics *diagnostics);

#endif
