#include "runtime/run/crash.h"

#include "runtime/run/fuel.h"

static const struct {
    Outcome outcome;
    const char *words, *advice;
} faults[] = {
    [FAULT_FULL_STACK] =
        {OUTCOME_TOO_DEEP, N_("the stack is full: the calls go too deep, or their arrays are too large"),
         N_("recursion needs a condition that ends it, and a large array belongs outside the functions")},
    [FAULT_NULL_POINTER] =
        {OUTCOME_CRASHED, N_("the program used a null pointer"),
         N_("a pointer must point at something before it is used, and scanf needs & before a number")},
    [FAULT_BAD_ADDRESS] = {OUTCOME_CRASHED, N_("the program used memory that is not its own"),
                           N_("look for an index outside its array, or a pointer that was never set")},
    [FAULT_DIVISION] = {OUTCOME_CRASHED, N_("the program divided by zero"),
                        N_("test that the divisor is not 0 before you divide")},
    [FAULT_FAILED_ASSERT] = {OUTCOME_CRASHED, N_("the condition of an assert does not hold"), NULL},
    [FAULT_ABORT] = {OUTCOME_CRASHED, N_("the program was aborted"),
                     N_("the cause may be abort(), a failed assert, or a wrong use of free()")},
    [FAULT_EXIT] = {OUTCOME_CRASHED, N_("the program gave up: it called exit() with a status other than 0"), NULL},
    [FAULT_OTHER] = {OUTCOME_CRASHED, N_("the program crashed"),
                     N_("look for an index outside its array, or a pointer that was never set")},
    [FAULT_OUT_OF_TIME] = {OUTCOME_STEP_LIMIT, N_("the program took too long"),
                           N_("look for an endless loop with no robot command in it")},
    [FAULT_OUT_OF_MEMORY] = {OUTCOME_CRASHED, N_("the program asked for too much memory"),
                             N_("give back with free() what malloc() gave, once it is no longer needed")},
};

volatile int karel_last_site = NO_SITE;

void crash_note(Progress *progress, Fault fault, int line)
{
    progress->outcome = faults[fault].outcome;
    progress->fault = fault;
    progress->site = line ? line : karel_last_site;
    progress->fault_came_later = !line;
}

void crash_end(Fault fault, int line)
{
    Progress *progress = &machine_now->run.progress;
    crash_note(progress, fault, line);
    fuel_end(machine_now, progress->site, progress->outcome);
}

void crash_on_fault(void *machine, ThreadFault fault)
{
    const Program *program = ((Machine *)machine)->program;
    int line = program_line_at(program, fault.instruction);
    crash_end(fault.kind, line ? line : program_line_of_call(program, fault.top_of_stack));
}

void karel_null_pointer(int line)
{
    crash_end(FAULT_NULL_POINTER, line);
}

void karel_division_by_zero(int line)
{
    crash_end(FAULT_DIVISION, line);
}

void karel_failed_assert(int line)
{
    crash_end(FAULT_FAILED_ASSERT, line);
}

void karel_exit(int status)
{
    if (status != 0)
        crash_end(FAULT_EXIT, 0);
    karel_end(karel_last_site, KAREL_STOPPED);
}

const char *fault_in_words(Fault fault)
{
    return _(faults[fault].words);
}

const char *fault_advice(Fault fault)
{
    return faults[fault].advice ? _(faults[fault].advice) : NULL;
}
