/* A second libtcc, which makes images for the box. */
#ifndef BOX_GENERATOR_H
#define BOX_GENERATOR_H

#include "tools/box/box.h"

/* The headers are all the files that there are. No bytes after an error; libtcc's messages go into the log.
 * A strange text can crash it or hang it. */
Bytes box_generate(Arena *arena, const char *text, BoxHeaders headers, Stream *log);

#endif
