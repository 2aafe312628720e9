/* The page from which a program leaves the studio, other than to be handed in. */
#ifndef SHARE_H
#define SHARE_H

#include "tools/studio/live_run.h"
#include "tools/studio/studio.h"

/* The run must outlast the page. */
void share_open(Studio *studio, LiveRun *run);

#endif
