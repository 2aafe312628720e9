#include "tools/os/workers.h"

#include "runtime/os/windows/win32.h"

#include <process.h>

static int core_count(void)
{
    DWORD_PTR ours = 1;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &ours, &all);
    return __builtin_popcountll(ours);
}

typedef struct {
    void (*job)(void *);
    void *context;
} SharedJob;

static unsigned WINAPI do_task(void *task)
{
    ((SharedJob *)task)->job(((SharedJob *)task)->context);
    return 0;
}

void workers_on_threads(void (*job)(void *context), void *context)
{
    SharedJob task = {job, context};
    HANDLE threads[MAXIMUM_PROC_PER_GROUP];
    int started = 0;
    for (int wanted = core_count() - 1;
         started < wanted && (threads[started] = (HANDLE)_beginthreadex(NULL, 0, do_task, &task, 0, NULL));)
        started++;
    job(context);
    while (started > 0) {
        WaitForSingleObject(threads[--started], INFINITE);
        CloseHandle(threads[started]);
    }
}
