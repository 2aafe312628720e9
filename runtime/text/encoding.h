/* Text in other encodings, to UTF-8 and back without loss. */
#ifndef ENCODING_H
#define ENCODING_H

#include "runtime/base/arena.h"

#include <stdbool.h>

bool encoding_is_utf8(const char *encoding);

/* The encoding that a byte-order mark at the start names, or NULL. */
const char *encoding_of_mark(const char *bytes, size_t size, size_t *mark_size);

/* Both update *size, and put a NUL after their result, which for UTF-8 is what they were given. They return NULL, with
 * EINVAL, if there is no such encoding.
 *
 * What is not valid in the encoding becomes stray bytes, and these become the same bytes again. A character that the
 * encoding lacks is EILSEQ. */
char *encoding_to_utf8(Arena *arena, const char *encoding, char *bytes, size_t *size);
char *encoding_from_utf8(Arena *arena, const char *encoding, char *text, size_t *size);

/* Whether the two bytes there stand for one that encoding_to_utf8() could not convert. */
bool encoding_is_kept_byte(const char *text);

#endif
