/* What every file of karelc uses: the limits, arenas, arrays and text in memory. */
#ifndef BASE_H
#define BASE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Has the compiler check a function's arguments against its format. */

#if defined _WIN32 && !defined __clang__ /* where gcc takes "printf" for Microsoft's old one, which has no %zu */
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif

/* Each evaluates an argument twice. */

#undef MIN
#undef MAX
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Every limit on what users may give karelc. */

enum {
    MOST_FILE_MIB = 16,
    MOST_ZIP_MIB = 512, /* packed, and unpacked */
    MOST_NESTING = 200,
    MOST_REPEATS = 2147483647,
    MOST_WORLD_SIDE = 1000,
    MOST_PATTERN_RULES = 100, /* keys, parts of repeats and arrows */
    MOST_WORLDS = 1000000,
    MOST_CAPACITY = 9,
    MOST_DEPTH = 1000000,
    DEFAULT_DEPTH = 100000,
    MOST_DIAGNOSTICS = 20,
};

/* Stands for "no limit", with room to count a little past it. */
#define MOST_STEPS 9000000000000000000LL

/* Memory that is freed all at once, and arrays that grow in it. Running out of memory ends the process. */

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

/* What an allocation has returned, unless that is NULL. */
__attribute__((returns_nonnull)) void *allocated(void *block);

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
/* It needs <stdlib.h>. */
#define ARRAY_SORT(array, compare)                                                                                \
    ((array).count > 1 ? qsort((array).items, (size_t)(array).count, sizeof(__typeof__(*(array).items)), compare) \
                       : (void)0)

__attribute__((returns_nonnull)) void *arena_make_room(Arena *arena, void *items, int count, int *room, size_t size);

/* Text or bytes, built up in memory. */

typedef struct {
    const char *start;
    size_t size;
} Bytes;

static inline Bytes text_bytes(const char *text)
{
    return (Bytes){text, strlen(text)};
}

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

/* Words, and lists of them that end in NULL, such as a file's keys, or PATH and CC once they are split. */

typedef ARRAY(const char *) Texts;

const char *texts_joined(Arena *arena, Texts texts, const char *separator);
bool texts_have(Texts texts, const char *text);
void texts_add_all(Arena *arena, Texts *texts, Texts more);

/* Those before the NULL. */
Texts texts_of(const char *const *words);

/* The words that are not empty, up to a NULL. Double quotes keep a word together. A text that is NULL has no words. */
const char *const *split_words(Arena *arena, const char *text, const char *separators);

static inline bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* -1 if it is not among them. */
int word_index(const char *word, const char *const *words);

#endif
