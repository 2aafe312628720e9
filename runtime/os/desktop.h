/* A start by a double click, or by files dropped on the icon. On Windows such a program has no terminal, so what it
 * writes to standard error is kept, and shown in a message box when it ends. */
#ifndef DESKTOP_H
#define DESKTOP_H

#include <stdbool.h>

bool desktop_started_us(void);

/* For when the window has shown all that was written so far. */
void desktop_forget_messages(void);
/* While Shift speeds a run up, it must not open the system's questions about accessibility. Whoever has such a feature
 * on keeps its shortcut. */
void desktop_claim_shift(bool claimed);

#endif
