/* One run from start to exit status: in the window, as a picture or headless. */
#ifndef SESSION_H
#define SESSION_H

#include "runtime/run/setup.h"

/* With no loader, it shows the world alone. `self` is one more file that no picture may replace, or NULL. */
int session_run(Loader *loader, const RunOptions *options, const char *self);

#endif
