/* The report on a class: a folder with marks.xlsx, an overview, and a page for each pupil. */
#ifndef CLASS_REPORT_H
#define CLASS_REPORT_H

#include "tools/school/grade/grade.h"

typedef struct {
    const char *overview, *workbook; /* their paths, or NULL where there was an error */
} ReportFiles;

/* Makes the folder, and reports what would keep a report from being written there. So no grading is done in vain. */
bool class_report_prepare(const char *folder, Diagnostics *diagnostics);

typedef struct Report Report;

/* Replaces the report that is there, but no file that has been edited, and no other file. It draws, so it belongs on
 * the window's thread. It lives in the diagnostics' arena, and must be finished. */
Report *class_report_start(const Term *term, const char *folder, Diagnostics *diagnostics);

/* Writes for about so many seconds. True once nothing is left. */
bool class_report_continue(Report *report, double seconds);

/* Writes what is left. */
ReportFiles class_report_finish(Report *report);

/* The hand-out: a zip of what pupils may see of an exercise, with its statement as a page too. */

/* For zip_pack(). The exercise must be free of errors. It draws, so it belongs on the window's thread. */
ZipMembers hand_out_members(Arena *arena, const Exercise *exercise);

/* The same without the page: all of an exercise that a link or a pupil's file may carry. */
ZipMembers hand_out_texts(Arena *arena, const Exercise *exercise);

#endif
