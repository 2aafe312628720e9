#include "tools/os/workers.h"

#include <pthread.h>
#include <sched.h>

static int core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

typedef struct {
    void (*job)(void *);
    void *context;
} SharedJob;

static void *do_task(void *task)
{
    ((SharedJob *)task)->job(((SharedJob *)task)->context);
    return NULL;
}

void workers_on_threads(void (*job)(void *context), void *context)
{
    SharedJob task = {job, context};
    pthread_t threads[CPU_SETSIZE];
    int started = 0;
    for (int wanted = core_count() - 1;
         started < wanted && pthread_create(&threads[started], NULL, do_task, &task) == 0;)
        started++;
    job(context);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
