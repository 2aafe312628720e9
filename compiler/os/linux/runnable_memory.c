#include "compiler/os/runnable_memory.h"

#include <sys/mman.h>

typedef struct {
    void *start;
    size_t size;
} Mapping;

static void unmap(void *mapping)
{
    munmap(((Mapping *)mapping)->start, ((Mapping *)mapping)->size);
}

void *runnable_memory(Arena *arena, size_t size)
{
    Mapping *mapping = ARENA_NEW(arena, Mapping, 1);
    *mapping = (Mapping){mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size};
    if (mapping->start == MAP_FAILED)
        return NULL;
    arena_defer(arena, unmap, mapping);
    /* libtcc makes this same call, and exits if it fails. */
    return mprotect(mapping->start, size, PROT_READ | PROT_WRITE | PROT_EXEC) == 0 ? mapping->start : NULL;
}
