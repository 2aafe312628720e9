/* What shows under the text, or over it. */
#ifndef NOTICE_H
#define NOTICE_H

#include "runtime/view/kit/widgets.h"

/* A message, with what can be done about it, cut off the bottom of the area. Returns where the words are. */
Rect notice_draw(Ui *ui, Rect *area, NoteKind kind, const char *text, Button *buttons, int count);

/* The paper of a list or a menu. */
void popup_draw(Ui *ui, Rect rect);

#endif
