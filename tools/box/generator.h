/* A second libtcc, which makes images for the box. */
#ifndef BOX_GENERATOR_H
#define BOX_GENERATOR_H

#include "tools/box/box.h"

/* A few macros can make millions of warnings, and each costs the reader of the log a search of the text. */
enum { MOST_LOG_BYTES = 1 << 16 };

/* The headers are all the files that there are. No bytes after an error; libtcc's messages go into the log.
 * A strange text can crash it or hang it. */
Bytes box_generate(Arena *arena, const char *text, BoxHeaders headers, Stream *log);

#endif
