#ifndef ONLINE_TEXT_H
#define ONLINE_TEXT_H

#include "runtime/base/stream.h"

/* What a pupil typed into Moodle's text box, from the HTML that Moodle exports. */
Bytes online_text(Arena *arena, const char *html);

#endif
