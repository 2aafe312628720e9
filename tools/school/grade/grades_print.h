/* Grades as a table, as CSV and as JSON. */
#ifndef GRADES_PRINT_H
#define GRADES_PRINT_H

#include "tools/school/grade/grade.h"

void grades_print_table(Arena *arena, const Grades *grades, FILE *out);
void grades_print_csv(Arena *arena, const Grades *grades, FILE *out);
void grades_print_json(const Grades *grades, FILE *out);

#endif
