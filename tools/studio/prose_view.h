/* Sets a text that has code in it. */
#ifndef PROSE_VIEW_H
#define PROSE_VIEW_H

#include "runtime/view/kit/kit.h"
#include "tools/school/exercise/prose.h"

int prose_height(Ui *ui, Pen pen, int width, Prose prose);
void layout_prose(Layout *column, Pen pen, Prose prose);

#endif
