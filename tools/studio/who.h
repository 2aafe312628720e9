/* The page on which a pupil gives a name, finds earlier work, or chooses where the work is kept. */
#ifndef WHO_H
#define WHO_H

#include "tools/studio/studio.h"

void who_open(Studio *studio);

/* Call it before the pupil's folder is first used. It opens the page if that folder cannot be written to, or someone
 * has a name: on a shared login, one pupil must not slip into another's work. Then it runs the handler. */
void who_greet(Studio *studio, Handler then);

#endif
