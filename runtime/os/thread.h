/* A thread with a stack of any size, which takes turns with its owner. A browser has none: there a turn is taken
 * within thread_resume(), and each turn starts the body afresh. */
#ifndef THREAD_H
#define THREAD_H

#include "runtime/base/fault.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Thread Thread;

/* The addresses are NULL where they are not known. */
typedef struct {
    Fault kind;
    const void *instruction;
    const void *top_of_stack; /* in a small function of the C library, this is where it returns to */
} ThreadFault;

typedef void FaultHandler(void *context, ThreadFault fault);

/* The body starts at the first resume. If it crashes or its stack runs out, on_fault, if any, is called, and must
 * longjmp back into it. A second fault, as when the way back is spoilt, ends the thread as if the body had returned. */
Thread *thread_new(void (*body)(void *context), FaultHandler *on_fault, void *context, size_t stack_bytes);

/* The processor's time that it has used. */
double thread_seconds(const Thread *thread);

/* Gives the thread its turn, and does not wait. */
void thread_resume(Thread *thread);

/* False if it has neither paused nor ended after so many seconds. */
bool thread_wait(Thread *thread, double seconds);

/* For the thread itself: ends its turn, and waits for the next. */
void thread_pause(Thread *thread);

/* Waits for its body to return. */
void thread_free(Thread *thread);

/* Lets the process end while the thread runs on. */
void thread_abandon(Thread *thread);

#endif
