/* A message under the text, with what can be done about it. */
#ifndef NOTICE_H
#define NOTICE_H

#include "runtime/view/kit/widgets.h"

/* Cuts its room off the bottom of the area. Returns where the words are. */
Rect notice_draw(Ui *ui, Rect *area, NoteKind kind, const char *text, Button *buttons, int count);

#endif
