#include "runtime/os/coroutine.h"

#include "runtime/base/sanitizer.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#ifdef SANITIZED
#include <sanitizer/asan_interface.h>
#define LEAVING_FOR(bottom, size) __sanitizer_start_switch_fiber(NULL, bottom, size)
#define ARRIVED_FROM(bottom, size) __sanitizer_finish_switch_fiber(NULL, bottom, size)

/* Otherwise the sanitizer moves frames off the stack, where a copy of the coroutine would miss them. */
const char *__asan_default_options(void)
{
    return "detect_stack_use_after_return=0";
}
#else
#define LEAVING_FOR(bottom, size) ((void)(bottom), (void)(size))
#define ARRIVED_FROM(bottom, size) ((void)(bottom), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(bytes, size) ((void)(bytes), (void)(size))
#endif

enum { GUARD_BYTES = 1 << 20, FRAME_SLACK = 512, HANDLER_STACK_BYTES = 1 << 16 };

typedef struct {
    ucontext_t context;
    char *lowest; /* the stack is in use from here up */
} Paused;

static struct {
    char *guard, *bottom, *top;
    void (*body)(void), (*on_overflow)(void);
    Paused paused;
    ucontext_t host;
    const void *host_bottom;
    size_t host_size;
    volatile bool running;
    struct sigaction usual_handling; /* of a fault that is no overflow */
} self;

static void on_segmentation_fault(int number, siginfo_t *about, void *context)
{
    (void)context;
    const char *address = about->si_addr;
    if (self.running && address >= self.guard && address < self.bottom)
        self.on_overflow();
    sigaction(number, &self.usual_handling, NULL);
}

static bool reserve(size_t stack_bytes)
{
    bool first = !self.guard;
    if (!first)
        munmap(self.guard, (size_t)(self.top - self.guard));
    self.guard = self.bottom = self.top = NULL;
    size_t size = (stack_bytes / GUARD_BYTES + 2) * GUARD_BYTES;
    char *memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED)
        return false;
    /* A huge page would cost a short run more to clear than all the rest of it takes. */
    madvise(memory, size, MADV_NOHUGEPAGE);
    mprotect(memory, GUARD_BYTES, PROT_NONE);
    self.guard = memory;
    self.bottom = memory + GUARD_BYTES;
    self.top = self.paused.lowest = memory + size;

    struct sigaction action = {.sa_sigaction = on_segmentation_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, first ? &self.usual_handling : NULL);
    return true;
}

static size_t used_bytes(void)
{
    return (size_t)(self.top - self.paused.lowest);
}

static void enter(void)
{
    ARRIVED_FROM(&self.host_bottom, &self.host_size);
    self.running = true;
    self.body();
}

void *coroutine_start(void (*body)(void), size_t stack_bytes, void (*on_overflow)(void))
{
    if ((size_t)(self.top - self.bottom) < stack_bytes && !reserve(stack_bytes))
        return NULL;
    ASAN_UNPOISON_MEMORY_REGION(self.paused.lowest, used_bytes());
    self.body = body;
    self.on_overflow = on_overflow;
    self.paused.lowest = self.top - FRAME_SLACK;
    getcontext(&self.paused.context);
    self.paused.context.uc_stack = (stack_t){.ss_sp = self.bottom, .ss_size = (size_t)(self.top - self.bottom)};
    self.paused.context.uc_link = NULL;
    makecontext(&self.paused.context, enter, 0);
    return self.bottom;
}

/* swapcontext in two halves: AddressSanitizer's wrapper of it clears the shadow of the whole stack each time. */
static void switch_context(ucontext_t *from, const ucontext_t *to)
{
    volatile bool back = false;
    getcontext(from);
    if (!back) {
        back = true;
        setcontext(to);
    }
}

void coroutine_resume(void)
{
    /* A full stack has no room for the handler that reports it. */
    static char handler_stack[HANDLER_STACK_BYTES];
    stack_t before;
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, &before);
    LEAVING_FOR(self.bottom, (size_t)(self.top - self.bottom));
    switch_context(&self.host, &self.paused.context);
    ARRIVED_FROM(NULL, NULL);
    sigaltstack(&before, NULL);
}

void coroutine_yield(void)
{
    char *frame = __builtin_frame_address(0);
    bool on_own_stack = frame > self.bottom + FRAME_SLACK && frame < self.top;
    self.paused.lowest = (on_own_stack ? frame : self.top) - FRAME_SLACK;
    self.running = false;
    LEAVING_FOR(self.host_bottom, self.host_size);
    switch_context(&self.paused.context, &self.host);
    ARRIVED_FROM(&self.host_bottom, &self.host_size);
    self.running = true;
}

bool coroutine_is_running(void)
{
    return self.running;
}

size_t coroutine_saved_size(void)
{
    return sizeof self.paused + used_bytes();
}

void coroutine_save(void *copy)
{
    ASAN_UNPOISON_MEMORY_REGION(self.paused.lowest, used_bytes());
    memcpy(copy, &self.paused, sizeof self.paused);
    memcpy((char *)copy + sizeof self.paused, self.paused.lowest, used_bytes());
}

void coroutine_restore(const void *copy)
{
    ASAN_UNPOISON_MEMORY_REGION(self.paused.lowest, used_bytes());
    memcpy(&self.paused, copy, sizeof self.paused);
    memcpy(self.paused.lowest, (const char *)copy + sizeof self.paused, used_bytes());
}
