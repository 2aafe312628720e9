#ifndef WORKBOOK_H
#define WORKBOOK_H

#include "tools/school/grade/grade.h"

/* The marks as an .xlsx file. No bytes after an error, which is reported for the path. */
Bytes workbook_of(const Grades *grades, const char *path, Diagnostics *diagnostics);

#endif
