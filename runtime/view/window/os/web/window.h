/* What the page's window offers to the files that bring it events. */
#ifndef WEB_WINDOW_H
#define WEB_WINDOW_H

#include "runtime/os/web/page.h"
#include "runtime/view/window.h"

/* The one that window_show() was given. */
Ui *window_ui(void);

/* Hands the event on. A frame follows. Returns what ui_send() does. */
bool window_send(const Event *event);

/* Has a frame follow a change that no event made. */
void window_touch(void);

#endif
