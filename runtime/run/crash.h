/* Ends a run of C that has gone wrong, and finds the line to blame. */
#ifndef CRASH_H
#define CRASH_H

#include "runtime/run/machine.h"

/* The site of the latest command in plain C, or NO_SITE. It is all that is known where a fault has no line. */
extern volatile int karel_last_site;

/* Notes the fault in the progress, with its outcome and site. With line 0 that is the last command's. */
void crash_note(Progress *progress, Fault fault, int line);

/* Ends the run of the machine that is running. */
_Noreturn void crash_end(Fault fault, int line);

/* For a thread's on_fault. */
_Noreturn void crash_on_fault(void *machine, ThreadFault fault);

/* The checks that are compiled into a program call these. */
_Noreturn void karel_null_pointer(int line);
_Noreturn void karel_division_by_zero(int line);
_Noreturn void karel_failed_assert(int line);

/* In place of exit(), which would end the process before the run is judged. With 0 it is STOP. */
_Noreturn void karel_exit(int status);

/* In the user's language. The advice may be NULL. */
const char *fault_in_words(Fault fault);
const char *fault_advice(Fault fault);

#endif
