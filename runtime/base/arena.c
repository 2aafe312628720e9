#include "runtime/base/arena.h"

#include "runtime/base/sanitizer.h"

#include <obstack.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

enum { CHUNK_BYTES = 16 * 1024 };

typedef struct {
    void (*release)(void *);
    void *thing;
} Deferred;

struct Arena {
    struct obstack pool;
    ARRAY(Deferred) deferred;
};

void out_of_memory(void)
{
    fputs("karelc: error: out of memory\n", stderr);
    _Exit(2);
}

Arena *arena_new(void)
{
    Arena *arena = calloc(1, sizeof *arena);
    if (!arena)
        out_of_memory();
    obstack_alloc_failed_handler = out_of_memory;
    obstack_begin(&arena->pool, CHUNK_BYTES);
    return arena;
}

#ifdef SANITIZED
/* Blocks of their own, so that the sanitizer sees an overrun from one into the next. */
static void *take(Arena *arena, size_t size)
{
    void *block = malloc(size);
    if (!block)
        out_of_memory();
    obstack_ptr_grow(&arena->pool, block);
    return block;
}

static void release_blocks(Arena *arena)
{
    for (void **block = obstack_base(&arena->pool); block < (void **)obstack_next_free(&arena->pool); block++)
        free(*block);
    obstack_free(&arena->pool, NULL);
}
#else
static void *take(Arena *arena, size_t size)
{
    return obstack_alloc(&arena->pool, size);
}

static void release_blocks(Arena *arena)
{
    obstack_free(&arena->pool, NULL);
}
#endif

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    ARRAY_EACH (const Deferred, each, arena->deferred)
        each->release(each->thing);
    release_blocks(arena);
    free(arena);
}

void arena_defer(Arena *arena, void (*release)(void *), void *thing)
{
    ARRAY_PUSH(arena, arena->deferred, (Deferred){release, thing});
}

void *arena_adopt(Arena *arena, void *block)
{
    if (!block)
        out_of_memory();
    arena_defer(arena, free, block);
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

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    if (length < 0)
        out_of_memory();
    char *copy = arena_copy(arena, text, (size_t)length);
    free(text);
    return copy;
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
