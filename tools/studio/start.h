/* Puts the studio together, and shows it in the window. */
#ifndef START_H
#define START_H

#include "tools/studio/studio.h"
#include "tools/studio/work.h"

/* With the map alone. */
void studio_start(Studio *studio);

/* On the work, or with NULL on the map. The window must be connected. Returns the exit status. */
int studio_run(const Work *work, Diagnostics *diagnostics);

#endif
