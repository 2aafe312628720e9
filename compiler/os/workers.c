#include "compiler/os/workers.h"

#include "runtime/os/system.h"

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static int core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

typedef struct {
    void (*job)(void *);
    void *context;
} Task;

static void *do_task(void *task)
{
    ((Task *)task)->job(((Task *)task)->context);
    return NULL;
}

void workers_on_threads(void (*job)(void *context), void *context)
{
    Task task = {job, context};
    pthread_t threads[CPU_SETSIZE];
    int started = 0;
    for (int wanted = core_count() - 1;
         started < wanted && pthread_create(&threads[started], NULL, do_task, &task) == 0;)
        started++;
    job(context);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

void workers_in_processes(int count, void (*job)(void *context, int index), void (*done)(void *context), void *context)
{
    int cores = core_count();
    for (int next = 0, running = 0; running > 0 || (next < count && !system_interrupted());) {
        pid_t child = running < cores && next < count && !system_interrupted() ? fork() : -1;
        if (child == 0) {
            job(context, next);
            _exit(0);
        }
        if (child > 0) {
            next++;
            running++;
        } else if (running > 0) {
            wait(NULL);
            running--;
            done(context);
        } else if (!system_interrupted()) {
            out_of_memory();
        }
    }
}

typedef struct {
    void *start;
    size_t size;
} Mapping;

static void unmap(void *mapping)
{
    munmap(((Mapping *)mapping)->start, ((Mapping *)mapping)->size);
}

void *workers_shared_memory(Arena *arena, size_t size)
{
    Mapping *mapping = ARENA_NEW(arena, Mapping, 1);
    *mapping = (Mapping){mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), size + 1};
    if (mapping->start == MAP_FAILED)
        out_of_memory();
    arena_defer(arena, unmap, mapping);
    return mapping->start;
}
