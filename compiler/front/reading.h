/* For editors: the tree, with what the front end learnt on the way to it. */
#ifndef FRONT_READING_H
#define FRONT_READING_H

#include "compiler/front/front.h"
#include "compiler/front/karel_syntax.h"

typedef struct {
    Tree *tree;
    Names *names;
    Outline outline; /* of Karel: every line, whatever the errors. The lines are the caller's to free */
} FrontReading;

/* Like front_parse(). */
FrontReading front_read(const Source *source, FrontOptions options, Diagnostics *diagnostics);

/* Like front_tints(), but it reads no line again, and knows a dictionary's names. */
const char *reading_tints(Arena *arena, const FrontReading *reading);

#endif
