#include "runtime/os/thread.h"

#include "runtime/os/windows/win32.h"

#include <process.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { HANDLER_STACK_BYTES = 1 << 16, SPARE_BYTES = 1 << 20, MILLISECONDS_FOR_A_FREE_LOCK = 1000, MOST_HEAPS = 64 };

#define HEAP_IS_CORRUPT 0xC0000374

struct Thread {
    HANDLE handle, its_turn, owners_turn;
    bool busy, faulted;
    void (*body)(void *);
    FaultHandler *on_fault;
    ThreadFault fault;
    void *context;
};

/* Where each thread keeps its Thread. gcc's own _Thread_local may call malloc, which a full stack has no room for. */
static DWORD own_slot = TLS_OUT_OF_INDEXES;

/* A stream's, or else a heap's. */
typedef struct {
    FILE *stream;
    HANDLE heap;
} Lock;

static void unlock(const Lock *lock)
{
    if (lock->stream)
        _unlock_file(lock->stream);
    else
        HeapUnlock(lock->heap);
}

static DWORD WINAPI take_lock(void *context)
{
    const Lock *lock = context;
    if (lock->stream)
        _lock_file(lock->stream);
    else if (!HeapLock(lock->heap))
        return 0;
    unlock(lock);
    return 0;
}

/* The thread is never going to finish with what it was using. Windows does not tell who holds a lock, or how many times
 * over, so it is unlocked until another thread can have it. */
static void let_go_of(Lock lock)
{
    HANDLE other = CreateThread(NULL, 0, take_lock, &lock, 0, NULL);
    while (WaitForSingleObject(other, MILLISECONDS_FOR_A_FREE_LOCK) == WAIT_TIMEOUT)
        unlock(&lock);
    CloseHandle(other);
}

/* The process's own comes first, since no thread can start without it. */
static void let_go_of_heaps(void)
{
    let_go_of((Lock){.heap = GetProcessHeap()});
    HANDLE heaps[MOST_HEAPS];
    DWORD count = GetProcessHeaps(MOST_HEAPS, heaps);
    for (DWORD i = 0; i < count && count <= MOST_HEAPS; i++)
        let_go_of((Lock){.heap = heaps[i]});
}

static void leave_after_fault(void)
{
    Thread *self = TlsGetValue(own_slot);
    if (self->faulted) {
        SetEvent(self->owners_turn);
        ExitThread(0);
    }
    self->faulted = true;
    if (self->fault.kind == FAULT_ABORT)
        let_go_of_heaps();
    let_go_of((Lock){.stream = stdout});
    let_go_of((Lock){.stream = stderr});
    self->on_fault(self->context, self->fault);
}

static Fault kind_of_fault(const EXCEPTION_RECORD *record)
{
    switch (record->ExceptionCode) {
    case EXCEPTION_STACK_OVERFLOW: return FAULT_FULL_STACK;
    case EXCEPTION_ACCESS_VIOLATION:
        return record->ExceptionInformation[1] < NULL_POINTER_REACH ? FAULT_NULL_POINTER : FAULT_BAD_ADDRESS;
    case HEAP_IS_CORRUPT: return FAULT_ABORT; /* as glibc's free() ends */
    case EXCEPTION_INT_DIVIDE_BY_ZERO: return FAULT_DIVISION;
    case EXCEPTION_INT_OVERFLOW:
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION: return FAULT_OTHER;
    default: return FAULT_NONE;
    }
}

/* Windows must see its handler return, so the thread goes on as if it had called leave_after_fault. */
static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    enum { ALIGNMENT = 16, CALL_BYTES = 40 };
    Thread *self = TlsGetValue(own_slot);
    Fault kind = kind_of_fault(exception->ExceptionRecord);
    if (!self || !self->on_fault || kind == FAULT_NONE)
        return EXCEPTION_CONTINUE_SEARCH;
    CONTEXT *registers = exception->ContextRecord;
    self->fault =
        (ThreadFault){kind, (void *)registers->Rip, kind == FAULT_FULL_STACK ? NULL : *(void **)registers->Rsp};
    registers->Rsp = registers->Rsp / ALIGNMENT * ALIGNMENT - CALL_BYTES;
    registers->Rip = (DWORD64)leave_after_fault;
    return EXCEPTION_CONTINUE_EXECUTION;
}

static void on_abort(int number)
{
    (void)number;
    Thread *self = TlsGetValue(own_slot);
    if (self && self->on_fault) {
        self->fault = (ThreadFault){.kind = FAULT_ABORT};
        leave_after_fault();
    }
}

/* A loop that writes on past the end of a local array must be stopped before it spoils the system's own frames, or the
 * fault could not be reported. After a fault the thread ends here, as those below may be spoilt. */
static __attribute__((noinline)) void run_behind_fence(Thread *thread)
{
    enum { PAGE = 4096 };
    char room[2 * PAGE];
    char *fence = room + -(uintptr_t)room % PAGE;
    DWORD before = 0;
    VirtualProtect(fence, PAGE, PAGE_NOACCESS, &before);
    thread->body(thread->context);
    Thread *self = TlsGetValue(own_slot);
    if (self->faulted)
        leave_after_fault();
    VirtualProtect(fence, PAGE, before, &before);
}

static unsigned WINAPI run(void *thread)
{
    Thread *self = thread;
    TlsSetValue(own_slot, self);
    SetThreadStackGuarantee(&(ULONG){HANDLER_STACK_BYTES});
    void (*handler)(int) = on_abort; /* abort() calls it like any function, so it may do what clang-tidy forbids. */
    signal(SIGABRT, handler);
    WaitForSingleObject(self->its_turn, INFINITE);
    run_behind_fence(self);
    SetEvent(self->owners_turn);
    return 0;
}

Thread *thread_new(void (*body)(void *context), FaultHandler *on_fault, void *context, size_t stack_bytes)
{
    if (own_slot == TLS_OUT_OF_INDEXES) {
        own_slot = TlsAlloc();
        AddVectoredExceptionHandler(TRUE, on_exception);
    }
    Thread *thread = allocated(malloc(sizeof *thread));
    *thread = (Thread){.its_turn = CreateEventW(NULL, FALSE, FALSE, NULL),
                       .owners_turn = CreateEventW(NULL, FALSE, FALSE, NULL),
                       .body = body,
                       .on_fault = on_fault,
                       .context = context};
    thread->handle = (HANDLE)_beginthreadex(NULL, (unsigned)(stack_bytes + SPARE_BYTES), run, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!thread->handle || !thread->its_turn || !thread->owners_turn)
        out_of_memory();
    return thread;
}

double thread_seconds(const Thread *thread)
{
    FILETIME unused;
    FILETIME kernel = {0};
    FILETIME user = {0};
    GetThreadTimes(thread->handle, &unused, &unused, &kernel, &user);
    double high = (double)kernel.dwHighDateTime + user.dwHighDateTime;
    return (high * 0x1p32 + kernel.dwLowDateTime + user.dwLowDateTime) / 1e7;
}

void thread_resume(Thread *thread)
{
    thread->busy = true;
    SetEvent(thread->its_turn);
}

bool thread_wait(Thread *thread, double seconds)
{
    thread->busy = thread->busy && WaitForSingleObject(thread->owners_turn, (DWORD)(seconds * 1000)) != WAIT_OBJECT_0;
    return !thread->busy;
}

void thread_pause(Thread *thread)
{
    SignalObjectAndWait(thread->owners_turn, thread->its_turn, INFINITE, FALSE);
}

void thread_free(Thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    CloseHandle(thread->its_turn);
    CloseHandle(thread->owners_turn);
    free(thread);
}

void thread_abandon(Thread *thread)
{
    (void)thread;
}
