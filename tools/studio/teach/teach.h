/* The teacher's way into the studio: the two functions for its Openers. */
#ifndef TEACH_H
#define TEACH_H

#include "tools/studio/studio.h"

/* The page with the teacher's own exercises, and the levels that a class can be graded on. */
void teach_open(Studio *studio);

bool teach_grade_class(Studio *studio, const char *exercise, Paths paths);

#endif
