#ifndef ANONYMOUS_H
#define ANONYMOUS_H

#include "tools/school/grade/grade.h"

/* A graded program without its comments, and with the words of its pupil's name replaced. It does the same, and its
 * lines keep their numbers. */
const char *entry_anonymous_text(Arena *arena, const Entry *entry);

#endif
