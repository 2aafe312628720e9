#include "runtime/os/thread.h"

#include "runtime/base/base.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { GUARD_BYTES = 1 << 20, HANDLER_STACK_BYTES = 1 << 16 };

static const long long NANOSECONDS = 1000000000;

struct Thread {
    pthread_t id;
    sem_t its_turn, owners_turn;
    bool busy, faulted;
    void (*body)(void *);
    FaultHandler *on_fault;
    void *context;
    char *memory; /* a guard, and then the stack */
    size_t size;
    char handler_stack[HANDLER_STACK_BYTES];
};

static _Thread_local Thread *self;

/* The thread is never going to let go of a stream that it was using. */
static void ignore_lock(FILE *stream)
{
    __fsetlocking(stream, FSETLOCKING_BYCALLER);
}

static Fault kind_of_fault(int number, const siginfo_t *about)
{
    const char *address = about->si_addr;
    switch (number) {
    case SIGFPE: return FAULT_DIVISION;
    case SIGABRT: return FAULT_ABORT;
    case SIGILL: return FAULT_OTHER;
    default: break;
    }
    if (address >= self->memory && address < self->memory + GUARD_BYTES)
        return FAULT_FULL_STACK;
    /* The kernel gives no address for one that could not exist at all. */
    return about->si_code != SI_KERNEL && (uintptr_t)address < NULL_POINTER_REACH ? FAULT_NULL_POINTER
                                                                                  : FAULT_BAD_ADDRESS;
}

static void read_registers(const ucontext_t *context, ThreadFault *fault)
{
#ifdef __x86_64__
    const char *stack = NULL;
    memcpy((void *)&stack, &context->uc_mcontext.gregs[REG_RSP], sizeof stack);
    memcpy((void *)&fault->instruction, &context->uc_mcontext.gregs[REG_RIP], sizeof fault->instruction);
    if (stack < self->memory + GUARD_BYTES) /* A huge array takes it right past the guard. */
        fault->kind = FAULT_FULL_STACK;
    else if (stack < self->memory + self->size)
        memcpy((void *)&fault->top_of_stack, stack, sizeof fault->top_of_stack);
#else
    (void)context, (void)fault;
#endif
}

/* The C library's own way to end a thread calls free(), and the fault may have left the heap locked or spoilt. */
static void end_after_fault(void)
{
    sem_post(&self->owners_turn);
    syscall(SYS_exit, 0);
}

static void on_signal(int number, siginfo_t *about, void *context)
{
    if (self && self->faulted)
        end_after_fault();
    if (self && self->on_fault) {
        self->faulted = true;
        ThreadFault fault = {.kind = kind_of_fault(number, about)};
        read_registers(context, &fault);
        ignore_lock(stdin);
        ignore_lock(stdout);
        ignore_lock(stderr);
        self->on_fault(self->context, fault);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void take_turn(sem_t *turn)
{
    while (sem_wait(turn) != 0)
        continue;
}

/* The thread's own variables lie above its stack. A loop that writes on past the end of a local array must be stopped
 * before it gets there, or the fault could not be reported. The frames above the fence stay whole too. */
static __attribute__((noinline)) void run_behind_fence(void)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *room = __builtin_alloca(2 * page);
    char *fence = room + -(uintptr_t)room % page;
    mprotect(fence, page, PROT_NONE);
    self->body(self->context);
    if (self->faulted)
        end_after_fault();
    mprotect(fence, page, PROT_READ | PROT_WRITE);
}

static void *run(void *thread)
{
    self = thread;
    /* A full stack has no room for the handler that reports it. */
    stack_t before;
    sigaltstack(&(stack_t){.ss_sp = self->handler_stack, .ss_size = sizeof self->handler_stack}, &before);
    take_turn(&self->its_turn);
    run_behind_fence();
    sigaltstack(&before, NULL);
    sem_post(&self->owners_turn);
    return NULL;
}

Thread *thread_new(void (*body)(void *context), FaultHandler *on_fault, void *context, size_t stack_bytes)
{
    size_t size = (stack_bytes / GUARD_BYTES + 2) * GUARD_BYTES;
    char *memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    Thread *thread = calloc(1, sizeof *thread);
    if (memory == MAP_FAILED || !thread)
        out_of_memory();
    /* A huge page would cost a short run more to clear than all the rest of it takes. */
    madvise(memory, size, MADV_NOHUGEPAGE);
    mprotect(memory, GUARD_BYTES, PROT_NONE);
    thread->body = body;
    thread->on_fault = on_fault;
    thread->context = context;
    thread->memory = memory;
    thread->size = size;
    sem_init(&thread->its_turn, 0, 0);
    sem_init(&thread->owners_turn, 0, 0);
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (int i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i],
                  &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER},
                  NULL);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, memory + GUARD_BYTES, size - GUARD_BYTES);
    if (pthread_create(&thread->id, &attributes, run, thread) != 0)
        out_of_memory();
    pthread_attr_destroy(&attributes);
    return thread;
}

double thread_seconds(const Thread *thread)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    if (pthread_getcpuclockid(thread->id, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / (double)NANOSECONDS;
}

void thread_resume(Thread *thread)
{
    thread->busy = true;
    sem_post(&thread->its_turn);
}

bool thread_wait(Thread *thread, double seconds)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long long nanoseconds = now.tv_nsec + (long long)(seconds * (double)NANOSECONDS);
    struct timespec deadline = {now.tv_sec + nanoseconds / NANOSECONDS, nanoseconds % NANOSECONDS};
    while (thread->busy) {
        thread->busy = sem_timedwait(&thread->owners_turn, &deadline) != 0;
        if (thread->busy && errno != EINTR)
            break;
    }
    return !thread->busy;
}

void thread_pause(Thread *thread)
{
    sem_post(&thread->owners_turn);
    take_turn(&thread->its_turn);
}

void thread_free(Thread *thread)
{
    pthread_join(thread->id, NULL);
    munmap(thread->memory, thread->size);
    free(thread);
}

void thread_abandon(Thread *thread)
{
    (void)thread;
    ignore_lock(stdin);
}
