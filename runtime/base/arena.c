#include "runtime/base/arena.h"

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

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    ARRAY_EACH (const Deferred, each, arena->deferred)
        each->release(each->thing);
    obstack_free(&arena->pool, NULL);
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
    return memset(obstack_alloc(&arena->pool, size), 0, size);
}

char *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    return obstack_copy0(&arena->pool, bytes, size);
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    obstack_vprintf(&arena->pool, format, arguments);
    obstack_1grow(&arena->pool, '\0');
    return obstack_finish(&arena->pool);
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
    void *moved = obstack_alloc(&arena->pool, size * (size_t)*room);
    return count ? memcpy(moved, items, size * (size_t)count) : moved;
}
