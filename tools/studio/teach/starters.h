/* Patterns to start from. */
#ifndef STARTERS_H
#define STARTERS_H

#include "runtime/view/kit/ui.h"
#include "tools/school/exercise/exercise.h"

/* A card for each that suits the exercise. A click runs the handler with that starter's number as its value. */
void starters_draw(Ui *ui, Rect area, const Exercise *exercise, Handler choose);

const char *starter_text(Arena *arena, const Exercise *exercise, int number);

#endif
