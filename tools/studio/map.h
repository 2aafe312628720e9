/* The studio's first page: the levels with their stars, and the pupil's own programs. */
#ifndef MAP_H
#define MAP_H

#include "tools/studio/studio.h"

void map_open(Studio *studio);

#endif
