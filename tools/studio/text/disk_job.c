#include "tools/studio/text/disk_job.h"

#include "compiler/os/folder.h"
#include "runtime/os/thread.h"

#include <errno.h>
#include <string.h>

enum { STACK_BYTES = 1 << 20 };

struct DiskWorker {
    Thread *thread;
    DiskJob *job; /* NULL tells it to end */
};

static bool may_replace(const DiskJob *job)
{
    const Source *now = job->seen->source;
    return now ? job->known->source && strcmp(now->text, job->known->source->text) == 0 : !job->seen->error;
}

static void keep_copy(DiskJob *job)
{
    const char *current = job->current_copy;
    job->current_copy = NULL;
    ARRAY_EACH (const char *, path, job->copy_paths) {
        job->copy.path = *path;
        if (job->saved || !job->copy.text || job->current_copy) {
            file_remove(*path);
        } else if ((*path == current && file_exists(*path)) || recovery_write(&job->copy)) {
            job->current_copy = *path;
            job->copy_error = 0;
        } else {
            job->copy_error = errno;
        }
        job->has_copy |= file_exists(*path);
    }
}

static void do_job(DiskJob *job)
{
    if (job->to_save || job->known->error || file_stamp(job->path) != job->known->stamp)
        job->seen = version_read(job->path, job->encoding);
    if (job->to_save && may_replace(job)) {
        job->saved = version_save(job->path, job->to_save, job->seen);
        job->save_error = job->saved ? 0 : errno;
    }
    if (job->saved) {
        version_free(job->seen);
        job->seen = version_read(job->path, job->encoding);
    }
    keep_copy(job);
}

static void work(void *context)
{
    for (DiskWorker *worker = context; worker->job; thread_pause(worker->thread))
        do_job(worker->job);
}

static void end(void *context)
{
    DiskWorker *worker = context;
    disk_worker_start(worker, NULL);
    thread_free(worker->thread);
}

DiskWorker *disk_worker_new(Arena *arena)
{
    DiskWorker *worker = ARENA_NEW(arena, DiskWorker, 1);
    worker->thread = thread_new(work, NULL, worker, STACK_BYTES);
    arena_defer(arena, end, worker);
    return worker;
}

void disk_worker_start(DiskWorker *worker, DiskJob *job)
{
    worker->job = job;
    thread_resume(worker->thread);
}

bool disk_worker_is_done(DiskWorker *worker, bool wait)
{
    while (wait && !thread_wait(worker->thread, 1))
        continue;
    return thread_wait(worker->thread, 0);
}
