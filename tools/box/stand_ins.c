#include "tools/box/stand_ins.h"

#include "compiler/c/object.h"
#include "runtime/base/min_max.h"
#include "runtime/run/crash.h"
#include "runtime/run/rules.h"
#include "tools/box/recorder.h"

#include <errno.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

static size_t own_fwrite(const void *items, size_t size, size_t count, FILE *file)
{
    if (file != stdout && file != stderr)
        return fwrite(items, size, count, file);
    recorder_print(items, size * count);
    return count;
}

static PRINTF_LIKE(2, 0) int own_vfprintf(FILE *file, const char *format, va_list arguments)
{
    if (file != stdout && file != stderr)
        return vfprintf(file, format, arguments);
    static char text[1 << 16];
    int size = vsnprintf(text, sizeof text, format, arguments);
    recorder_print(text, (size_t)MAX(0, MIN(size, (int)sizeof text - 1)));
    return size;
}

static PRINTF_LIKE(1, 0) int own_vprintf(const char *format, va_list arguments)
{
    return own_vfprintf(stdout, format, arguments);
}

static PRINTF_LIKE(2, 3) int own_fprintf(FILE *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = own_vfprintf(file, format, arguments);
    va_end(arguments);
    return size;
}

static PRINTF_LIKE(1, 2) int own_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = own_vfprintf(stdout, format, arguments);
    va_end(arguments);
    return size;
}

static int own_fputs(const char *text, FILE *file)
{
    return (int)own_fwrite(text, 1, strlen(text), file);
}

static int own_fputc(int byte, FILE *file)
{
    return own_fwrite(&(char){(char)byte}, 1, 1, file) ? (unsigned char)byte : EOF;
}

static int own_putchar(int byte)
{
    return own_fputc(byte, stdout);
}

static int own_puts(const char *text)
{
    return own_fputs(text, stdout) + own_putchar('\n');
}

static void own_perror(const char *text)
{
    own_printf("%s: %s\n", text ? text : "", strerror(errno));
}

static void own_exit(int status)
{
    if (status != EXIT_SUCCESS)
        crash_end(FAULT_EXIT, 0);
    karel_end(karel_last_site, KAREL_STOPPED);
}

static void own_abort(void)
{
    crash_end(FAULT_ABORT, 0);
}

/* What each block costs beside its bytes, here and in malloc. */
enum { BLOCK_OVERHEAD = 64 };

static struct {
    void *key;
    size_t value;
} * blocks;
static size_t allocated;

static void own_free(void *block)
{
    if (!block)
        return;
    if (hmgeti(blocks, block) < 0)
        crash_end(FAULT_ABORT, 0);
    allocated -= hmget(blocks, block) + BLOCK_OVERHEAD;
    (void)hmdel(blocks, block);
    free(block);
}

/* A beginner does not test for NULL, and would be told of a null pointer. Zeros make a run the same each time. */
static void *own_calloc(size_t count, size_t size)
{
    size_t most = (size_t)MOST_C_MIB << 20;
    bool fits = count <= most && size <= most && allocated + count * size <= most;
    void *block = fits ? calloc(count * size + 1, 1) : NULL;
    if (!block)
        crash_end(FAULT_OUT_OF_MEMORY, 0);
    hmput(blocks, block, count * size);
    allocated += count * size + BLOCK_OVERHEAD;
    return block;
}

static void *own_malloc(size_t size)
{
    return own_calloc(size, 1);
}

static void *own_realloc(void *block, size_t size)
{
    void *moved = own_malloc(size);
    if (block)
        memcpy(moved, block, MIN(size, hmget(blocks, block)));
    own_free(block);
    return moved;
}

static char *own_strdup(const char *text)
{
    return memcpy(own_malloc(strlen(text) + 1), text, strlen(text) + 1);
}

void stand_ins_reset(void)
{
    for (ptrdiff_t i = 0; i < hmlen(blocks); i++)
        free(blocks[i].key);
    hmfree(blocks);
    allocated = 0;
}

#define OWN(name)                       \
    {                                   \
#name, (const void *)own_##name \
    }

const Symbol stand_ins[] = {
    {"karel_note", (const void *)recorder_note},
    {"putc", (const void *)own_fputc},
    OWN(fwrite),
    OWN(vfprintf),
    OWN(vprintf),
    OWN(fprintf),
    OWN(printf),
    OWN(fputs),
    OWN(fputc),
    OWN(putchar),
    OWN(puts),
    OWN(perror),
    OWN(exit),
    OWN(abort),
    OWN(free),
    OWN(calloc),
    OWN(malloc),
    OWN(realloc),
    OWN(strdup),
    {0},
};
