/* What writing by clicks needs besides edit_write(). */
#ifndef BY_MOUSE_H
#define BY_MOUSE_H

#include "compiler/edit/edit.h"

/* Takes away the statement at the cursor, and leaves the cursor after the one before, so that clicks go backwards.
 * The lines that open and end a block go together, and what was between them stays. */
Change mouse_removal(const Analysis *analysis, int cursor);

/* The count of the OPAKUJ on the cursor's line, else of the nearest round it. It is empty if there is none. */
Range mouse_count(const Analysis *analysis, int cursor);

#endif
