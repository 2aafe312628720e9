#include "tools/os/spawn.h"

#include "runtime/base/base.h"
#include "runtime/os/thread.h"

enum { STACK_BYTES = 8 << 20 };

void workers_on_threads(void (*job)(void *context), void *context)
{
    Arena *arena = arena_new();
    int count = system_core_count() - 1;
    Thread **others = ARENA_NEW(arena, Thread *, count);
    for (int i = 0; i < count; i++) {
        others[i] = thread_new(job, NULL, context, STACK_BYTES);
        thread_resume(others[i]);
    }
    job(context);
    for (int i = 0; i < count; i++)
        thread_free(others[i]);
    arena_free(arena);
}
