/* Memory that is freed all at once, and arrays that grow in it. Running out of memory ends the process. */
#ifndef ARENA_H
#define ARENA_H

#include "runtime/os/printf_like.h"

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

typedef struct Arena Arena;

Arena *arena_new(void);

/* It leaves errno as it was. */
void arena_free(Arena *arena);

/* Zeroed memory. */
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))

/* A copy with a NUL after it. */
char *arena_copy(Arena *arena, const void *bytes, size_t size);
/* A copy of the text; NULL for NULL. */
char *arena_text(Arena *arena, const char *text);

PRINTF_LIKE(2, 3) char *arena_printf(Arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) char *arena_vprintf(Arena *arena, const char *format, va_list arguments);

/* Calls release(thing) when the arena is freed. */
void arena_defer(Arena *arena, void (*release)(void *), void *thing);

/* Gives the arena a block from malloc, to free with the rest. */
void *arena_adopt(Arena *arena, void *block);

_Noreturn void out_of_memory(void);

/* A zeroed ARRAY is empty. Pushing may move the items. */
#define ARRAY(Type)      \
    struct {             \
        Type *items;     \
        int count, room; \
    }
#define ARRAY_PUSH(arena, array, ...)                                                                            \
    ((array).items = arena_make_room(arena, (array).items, (array).count, &(array).room, sizeof *(array).items), \
     (array).items[(array).count++] = (__VA_ARGS__))
#define ARRAY_EACH(Type, item, array) \
    for (__typeof__(Type) *(item) = (array).items; (item) && (item) < (array).items + (array).count; (item)++)

__attribute__((returns_nonnull)) void *arena_make_room(Arena *arena, void *items, int count, int *room, size_t size);

#endif
