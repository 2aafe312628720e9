/* The page on which a program is written and run: in a level, an exercise, or a world of the pupil's own. */
#ifndef PROGRAM_PAGE_H
#define PROGRAM_PAGE_H

#include "tools/studio/studio.h"
#include "tools/studio/work.h"

/* Pushes the page, or says why it cannot. Nothing of the work need outlast the call. */
void program_page_open(Studio *studio, const Work *work);

#endif
