/* The window, which shows any screen. SDL is loaded only here, and only when a window is wanted. */
#ifndef WINDOW_H
#define WINDOW_H

#include "runtime/view/kit/kit.h"

/* False where there is no display, or no SDL. The second function then says which, as a sentence for the user. */
bool window_connect(void);
const char *window_why_not(void);

/* Opens the one window, unless it is open. Returns NULL, or the system's words for why it cannot. */
const char *window_open(void);

/* Shows the Ui's screen until it is done, or Ctrl-C is pressed. F11 and the text size are handled here. After each
 * frame the zones are written to the file that KARELC_ZONES names, for tests. In a browser it returns at once, and
 * the page goes on showing the Ui. */
void window_show(Ui *ui);

void window_toggle_full_screen(void);

/* Has the system open a file or a folder, with the program that it has for that. A browser downloads it. */
void window_show_file(const char *real_path);

/* With no window, as in a unit test, the clipboard is the process's own. */
void window_copy(const char *text);
const char *window_paste(Arena *arena);

#endif
