#include "runtime/os/errand.h"

#include "runtime/base/arena.h"

#include <pthread.h>
#include <time.h>

static const long NANOSECONDS = 1000000000;

static pthread_t thread;
static void (*current_job)(void);

static void *do_job(void *unused)
{
    current_job();
    return unused;
}

void errand_start(void (*job)(void))
{
    current_job = job;
    if (pthread_create(&thread, NULL, do_job, NULL) != 0)
        out_of_memory();
}

bool errand_wait(double seconds)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long nanoseconds = now.tv_nsec + (long)(seconds * (double)NANOSECONDS);
    struct timespec deadline = {now.tv_sec + nanoseconds / NANOSECONDS, nanoseconds % NANOSECONDS};
    return pthread_timedjoin_np(thread, NULL, &deadline) == 0;
}
