/* What the teacher's screens are made of. Each cuts its room, and a gap, off the top of the area. */
#ifndef TEACH_PARTS_H
#define TEACH_PARTS_H

#include "runtime/view/kit/widgets.h"

Rect teach_row(Ui *ui, Rect *area, int height);
void teach_heading(Ui *ui, Rect *area, const char *text);
void teach_remark(Ui *ui, Rect *area, const char *text);
void teach_note(Ui *ui, Rect *area, NoteKind kind, const char *text);

/* At the left. */
void teach_buttons(Ui *ui, Rect *area, Button *buttons, int count);

#endif
