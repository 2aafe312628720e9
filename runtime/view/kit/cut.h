/* For the kit's own use: pages take their places from rows and columns. Each takes a strip off one side, and returns
 * it. */
#ifndef CUT_H
#define CUT_H

#include "runtime/view/kit/kit.h"

Rect cut_top(Rect *rect, int height);
Rect cut_bottom(Rect *rect, int height);
Rect cut_left(Rect *rect, int width);
Rect cut_right(Rect *rect, int width);

#endif
