/* The page on which a program is written and run: in a level, an exercise, or a world of the pupil's own. */
#ifndef PROGRAM_PAGE_H
#define PROGRAM_PAGE_H

#include "tools/studio/live_run.h"
#include "tools/studio/studio.h"

/* Pushes the page, or says why it cannot. Nothing of the work need outlast the call. */
void program_page_open(Studio *studio, const Work *work);

/* NULL for any other kind of page. */
LiveRun *program_page_run(const Page *page);

#endif
