#ifndef ENCODING_H
#define ENCODING_H

#include "runtime/text/source.h"

/* Between another encoding and UTF-8, without loss. Both update *size, and put a NUL after their result, which for
 * UTF-8 is what they were given. They return NULL, with EINVAL, if there is no such encoding.
 *
 * What is not valid in the encoding becomes stray bytes, and these become the same bytes again. A character that the
 * encoding lacks is EILSEQ. */
char *encoding_to_utf8(Arena *arena, const char *encoding, char *bytes, size_t *size);
char *encoding_from_utf8(Arena *arena, const char *encoding, char *text, size_t *size);

/* Whether the two bytes there stand for one that encoding_to_utf8() could not convert. */
bool encoding_is_kept_byte(const char *text);

#endif
