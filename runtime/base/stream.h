/* Text or bytes, built up in memory. */
#ifndef STREAM_H
#define STREAM_H

#include "runtime/base/arena.h"

#include <stdbool.h>

typedef struct {
    const char *start;
    size_t size;
} Bytes;

/* False if either has no start. */
bool bytes_are_equal(Bytes one, Bytes other);

/* A zeroed Stream is empty. Every stream must be closed. */
typedef struct {
    char *text;
    size_t size, room;
} Stream;

void stream_write(Stream *stream, const void *bytes, size_t size);
void stream_put(Stream *stream, const char *text);
void stream_byte(Stream *stream, int byte);
PRINTF_LIKE(2, 3) void stream_printf(Stream *stream, const char *format, ...);
PRINTF_LIKE(2, 0) void stream_vprintf(Stream *stream, const char *format, va_list arguments);

/* Returns the text with a NUL after it, which the arena then owns. The size can still be read. */
char *stream_close(Stream *stream, Arena *arena);
Bytes stream_close_bytes(Stream *stream, Arena *arena);

#endif
