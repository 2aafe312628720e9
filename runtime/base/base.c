#include "runtime/base/base.h"

#include "runtime/os/system.h"

#include <errno.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#if defined __SANITIZE_ADDRESS__ || __has_feature(address_sanitizer)
enum { LARGEST_SHARING = 0 }; /* so that the sanitizer sees an overrun from one block into the next */
#else
enum { LARGEST_SHARING = 4 * 1024 };
#endif

enum { CHUNK_BYTES = 16 * 1024, USUAL_TEXT_BYTES = 256 };

/* Small blocks share a chunk, and a large one has its own. */
typedef struct Chunk {
    struct Chunk *previous;
    alignas(max_align_t) char bytes[];
} Chunk;

typedef struct {
    void (*release)(void *);
    void *thing;
} Deferred;

struct Arena {
    Chunk *chunks;
    char *shared; /* the chunk that is being shared out, from its end */
    size_t room;
    ARRAY(Deferred) deferred;
};

void out_of_memory(void)
{
    fputs("karelc: error: out of memory\n", stderr);
    system_exit_at_once(2);
}

void *allocated(void *block)
{
    if (!block)
        out_of_memory();
    return block;
}

Arena *arena_new(void)
{
    return allocated(calloc(1, sizeof(Arena)));
}

static char *add_chunk(Arena *arena, size_t size)
{
    Chunk *chunk = allocated(size < SIZE_MAX / 2 ? malloc(sizeof *chunk + size) : NULL);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

static void *take(Arena *arena, size_t size)
{
    if (size > LARGEST_SHARING || size == 0)
        return add_chunk(arena, size);
    if (size > arena->room) {
        arena->shared = add_chunk(arena, CHUNK_BYTES);
        arena->room = CHUNK_BYTES;
    }
    /* A type's size is a multiple of its alignment, so only some blocks need the widest. */
    size_t alignment = size % alignof(max_align_t) ? alignof(void *) : alignof(max_align_t);
    arena->room = (arena->room - size) / alignment * alignment;
    return arena->shared + arena->room;
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    int cause = errno;
    ARRAY_EACH (const Deferred, each, arena->deferred)
        each->release(each->thing);
    for (Chunk *chunk; (chunk = arena->chunks); free(chunk))
        arena->chunks = chunk->previous;
    free(arena);
    errno = cause;
}

void arena_defer(Arena *arena, void (*release)(void *), void *thing)
{
    ARRAY_PUSH(arena, arena->deferred, (Deferred){release, thing});
}

void *arena_adopt(Arena *arena, void *block)
{
    arena_defer(arena, free, allocated(block));
    return block;
}

void *arena_alloc(Arena *arena, size_t size)
{
    return memset(take(arena, size), 0, size);
}

char *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    char *copy = take(arena, size + 1);
    copy[size] = '\0';
    return memcpy(copy, bytes, size);
}

char *arena_text(Arena *arena, const char *text)
{
    return text ? arena_copy(arena, text, strlen(text)) : NULL;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char start[USUAL_TEXT_BYTES];
    int length = vsnprintf(start, sizeof start, format, arguments);
    if (length < 0)
        out_of_memory();
    size_t size = (size_t)length + 1;
    char *text = take(arena, size);
    if (size <= sizeof start)
        memcpy(text, start, size);
    else
        vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_make_room(Arena *arena, void *items, int count, int *room, size_t size)
{
    if (count < *room)
        return items;
    *room = count ? 2 * count : 4;
    void *moved = take(arena, size * (size_t)*room);
    return count ? memcpy(moved, items, size * (size_t)count) : moved;
}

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
        stream->text = allocated(realloc(stream->text, stream->room));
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

const char *const *split_words(Arena *arena, const char *text, const char *separators)
{
    Texts words = {0};
    for (const char *at = text ? text : ""; *at; at += strspn(at, separators)) {
        char *word = arena_alloc(arena, strlen(at) + 1);
        char *end = word;
        for (bool quoted = false; *at && (quoted || !strchr(separators, *at)); at++)
            if (*at == '"')
                quoted = !quoted;
            else
                *end++ = *at;
        if (end > word)
            ARRAY_PUSH(arena, words, word);
    }
    ARRAY_PUSH(arena, words, NULL);
    return words.items;
}

int word_index(const char *word, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    return -1;
}

Texts texts_of(const char *const *words)
{
    Texts texts = {.items = (const char **)words};
    while (words[texts.count])
        texts.room = ++texts.count;
    return texts;
}

bool texts_have(Texts texts, const char *text)
{
    ARRAY_EACH (const char *, each, texts)
        if (strcmp(*each, text) == 0)
            return true;
    return false;
}

void texts_add_all(Arena *arena, Texts *texts, Texts more)
{
    ARRAY_EACH (const char *, each, more)
        ARRAY_PUSH(arena, *texts, *each);
}

const char *texts_joined(Arena *arena, Texts texts, const char *separator)
{
    Stream out = {0};
    for (int i = 0; i < texts.count; i++)
        stream_printf(&out, "%s%s", i ? separator : "", texts.items[i]);
    return stream_close(&out, arena);
}
