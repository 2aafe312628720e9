#ifndef PAGES_H
#define PAGES_H

#include "tools/school/report/html.h"

/* It names nobody else and links to nothing, so it can be sent to the pupil. */
Bytes pupil_page(Arena *arena, Gallery *gallery, const Grades *grades, const Entry *entry);

/* The links are to each entry's page, and to the workbook; any may be NULL. */
Bytes overview_page(Arena *arena, Gallery *gallery, const Grades *grades, const char *const *pages,
                    const char *workbook);

#endif
