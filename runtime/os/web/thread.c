/* Threads would need headers that a school's web server does not send. So a turn is a call. */
#include "runtime/os/thread.h"

#include "runtime/base/base.h"
#include "runtime/os/system.h"

#include <stdlib.h>

struct Thread {
    void (*body)(void *context);
    void *context;
    jmp_buf end_of_turn;
};

Thread *thread_new(void (*body)(void *context), FaultHandler *on_fault, void *context, size_t stack_bytes)
{
    (void)on_fault, (void)stack_bytes;
    Thread *thread = allocated(malloc(sizeof *thread));
    *thread = (Thread){.body = body, .context = context};
    return thread;
}

double thread_seconds(const Thread *thread)
{
    (void)thread;
    return 0;
}

void thread_resume(Thread *thread)
{
    if (SET_JUMP(thread->end_of_turn) == 0)
        thread->body(thread->context);
}

bool thread_wait(Thread *thread, double seconds)
{
    (void)thread, (void)seconds;
    return true;
}

void thread_pause(Thread *thread)
{
    JUMP(thread->end_of_turn);
}

void thread_free(Thread *thread)
{
    free(thread);
}

void thread_abandon(Thread *thread)
{
    (void)thread;
}
