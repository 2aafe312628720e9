/* How the keyboard's focus moves among the zones. For the kit's own use. */
#ifndef FOCUS_H
#define FOCUS_H

#include "runtime/view/kit/ui.h"

/* Returns whether the key was one that moves the focus, or presses the button that has it. */
bool focus_take_key(Ui *ui, const Event *event);

/* After a pass: takes the focus into a dialog that has opened, and back out of one that has closed. */
void focus_follow_dialog(Ui *ui);

#endif
