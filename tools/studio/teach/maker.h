/* The page on which an exercise is made, in a folder. */
#ifndef MAKER_H
#define MAKER_H

#include "tools/studio/studio.h"

void maker_open(Studio *studio, const char *folder);

#endif
