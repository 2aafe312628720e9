/* A pupil's file as text. A program that was misread must not get a zero, so this also says when it was. */
#ifndef READING_H
#define READING_H

#include "compiler/front/front.h"
#include "runtime/base/stream.h"
#include "runtime/os/files.h"

typedef struct {
    const Source *source; /* NULL if it cannot be read */
    const char *problem;  /* then why */
    const char *encoding; /* and one that would read it, or NULL */
} Reading;

/* UTF-8 and what has a byte-order mark are read as that. Else it is the best of the encodings. */
Reading reading_of(Arena *arena, const char *name, Bytes bytes, Paths encodings, FrontOptions front);

#endif
