#include "runtime/base/stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_ROOM = 128 };

bool bytes_are_equal(Bytes one, Bytes other)
{
    return one.start && other.start && one.size == other.size && memcmp(one.start, other.start, one.size) == 0;
}

/* Returns the end of the text, where there is then room for so many bytes and a NUL. */
static char *make_room(Stream *stream, size_t size)
{
    if (stream->size + size >= stream->room) {
        stream->room = 2 * stream->size + size + LEAST_ROOM;
        stream->text = realloc(stream->text, stream->room);
        if (!stream->text)
            out_of_memory();
    }
    return stream->text + stream->size;
}

void stream_write(Stream *stream, const void *bytes, size_t size)
{
    memcpy(make_room(stream, size), bytes, size);
    stream->size += size;
}

void stream_put(Stream *stream, const char *text)
{
    stream_write(stream, text, strlen(text));
}

void stream_byte(Stream *stream, int byte)
{
    *make_room(stream, 1) = (char)byte;
    stream->size++;
}

void stream_vprintf(Stream *stream, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char *end = make_room(stream, 0);
    int length = vsnprintf(end, stream->room - stream->size, format, arguments);
    if (length < 0)
        out_of_memory();
    if (stream->size + (size_t)length >= stream->room)
        vsnprintf(make_room(stream, (size_t)length), (size_t)length + 1, format, again);
    va_end(again);
    stream->size += (size_t)length;
}

void stream_printf(Stream *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    stream_vprintf(stream, format, arguments);
    va_end(arguments);
}

char *stream_close(Stream *stream, Arena *arena)
{
    *make_room(stream, 0) = '\0';
    return arena_adopt(arena, stream->text);
}

Bytes stream_close_bytes(Stream *stream, Arena *arena)
{
    const char *start = stream_close(stream, arena);
    return (Bytes){start, stream->size};
}
