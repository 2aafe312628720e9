/* A seal is a comment with a checksum, near the end of an output. It tells an output that nobody has edited from every
 * other file. It travels with the file, so nothing else has to be stored. Later releases must know today's seals. */
#ifndef SEAL_H
#define SEAL_H

#include "runtime/base/stream.h"

#include <stdbool.h>

typedef enum { OUTPUT_C, OUTPUT_EXECUTABLE, OUTPUT_PNG, OUTPUT_GIF, OUTPUT_WORLD, OUTPUT_ZIP } OutputKind;

/* The contents are a whole file of that kind; a zip has no comment yet. */
Bytes seal_add(Arena *arena, OutputKind kind, Bytes contents);

bool seal_is_intact(OutputKind kind, Bytes file);

#endif
