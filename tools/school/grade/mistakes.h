/* What a class got wrong, grouped. */
#ifndef MISTAKES_H
#define MISTAKES_H

#include "tools/school/grade/grade.h"

/* Programs made the same mistake if they first fail on the same world or pattern, in the same way; or if they pass
 * everywhere and lack the same. All those that cannot be run make one group. */
typedef struct {
    const char *title;
    ARRAY(const Entry *) entries;
    const Entry *example;   /* the shortest of them */
    const Finding *finding; /* its first failure, with the line and, unless it never ran, the worlds; or NULL */
} Mistake;

typedef ARRAY(Mistake) Mistakes;

/* The commonest first. */
Mistakes mistakes_of(Arena *arena, const Grades *grades);

/* How many programs ran, and failed on that world or pattern. */
int grades_beaten_by(const Grades *grades, int check);

#endif
