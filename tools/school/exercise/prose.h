/* A statement or a hint, in which `this` is code, and so are the lines between two lines of ```. */
#ifndef PROSE_H
#define PROSE_H

#include "runtime/text/tongues.h"

enum { PROSE_WORDS = ' ', PROSE_INLINE = '`' };

typedef struct {
    const char *text;  /* without the backticks */
    const char *kinds; /* for each byte. In a block, with its line ends, it is a TINT_ */
} Prose;

/* Karel's code is put from Czech into the tongue. A backtick that nothing closes stays as it is. */
Prose prose_of(Arena *arena, const char *text, const ProgramLanguage *language, Tongue tongue);

static inline bool prose_is_block(char kind)
{
    return kind != PROSE_WORDS && kind != PROSE_INLINE;
}

#endif
