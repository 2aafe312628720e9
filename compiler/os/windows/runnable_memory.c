#include "compiler/os/runnable_memory.h"

#include "runtime/os/windows/win32.h"

/* libtcc tells Windows of the code's functions, and notes in the first bytes where it did. */
static void release(void *memory)
{
    RUNTIME_FUNCTION *functions = *(RUNTIME_FUNCTION **)memory;
    if (functions)
        RtlDeleteFunctionTable(functions);
    VirtualFree(memory, 0, MEM_RELEASE);
}

void *runnable_memory(Arena *arena, size_t size)
{
    void *memory = VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (memory)
        arena_defer(arena, release, memory);
    /* libtcc makes this same call, and does not look whether it fails. */
    if (memory && VirtualProtect(memory, size, PAGE_EXECUTE_READWRITE, &(DWORD){0}))
        return memory;
    fail_with_last_error();
    return NULL;
}
