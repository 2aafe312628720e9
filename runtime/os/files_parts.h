/* What each system's own files need of files.c, and what they give it. */
#ifndef FILES_PARTS_H
#define FILES_PARTS_H

#include "runtime/os/files.h"

/* Returns how many bytes it read: 0 at the end, and -1, with the cause in errno, on failure. */
typedef long long ReadSome(void *file, char *bytes, size_t size);

char *read_all(Arena *arena, ReadSome *read_some, void *file, size_t most, size_t *size);

typedef struct {
    const void *bytes;
    size_t size;
    bool executable, durable;
} Contents;

bool write_to_destination(Arena *arena, const Destination *destination, Contents contents);

#endif
