/* The page that grades a class, writes its report and lists its mistakes. Exercises are named as for exercise_load().
 */
#ifndef MARKING_H
#define MARKING_H

#include "tools/studio/studio.h"

/* Whether the paths are a class's work: a folder or a zip that is no exercise, or several programs. */
bool marking_is_class(Paths paths);

/* Pushes the page, or says why it cannot. */
void marking_open(Studio *studio, const char *exercise, Paths class);

/* Asks for the class first. The arena must last until the answer. */
void marking_choose_class(Studio *studio, const char *exercise, Arena *arena);

#endif
