/* The one coroutine of the process: a function on a stack of its own, which can be paused, dropped, copied and put
 * back. It lets a robot program recurse deeply, and lets the window stop it anywhere. */
#ifndef COROUTINE_H
#define COROUTINE_H

#include <stdbool.h>
#include <stddef.h>

/* Drops any earlier coroutine and readies a new one, whose body must end in coroutine_yield(). If its stack runs out,
 * on_overflow is called, and must yield too. Returns the stack's far end, which is free for other use while the stack
 * is short, or NULL if the memory cannot be reserved. */
void *coroutine_start(void (*body)(void), size_t stack_bytes, void (*on_overflow)(void));

/* Runs the coroutine until it yields. */
void coroutine_resume(void);
void coroutine_yield(void);
bool coroutine_is_running(void);

/* A copy of the paused coroutine. It may be restored any number of times, until a start with a larger stack. */
size_t coroutine_saved_size(void);
void coroutine_save(void *copy);
void coroutine_restore(const void *copy);

#endif
