/* The page on which a pupil gives a name, finds earlier work, or chooses where the work is kept. */
#ifndef WHO_H
#define WHO_H

#include "compiler/studio/studio.h"

/* With a problem to show, or NULL. */
void who_open(Studio *studio, const char *problem);

#endif
