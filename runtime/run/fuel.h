/* Counts the running machine's steps, keeps its limits, and pauses and ends it.
 *
 * No command looks at a limit. The machine is given fuel for exactly as many steps as may pass unseen: up to the step
 * limit, the next pause, the watcher's next turn, or a full tank. A command that finds the fuel negative polls. The
 * fuel counts steps in its upper bits and actions in its lower 20, so one subtraction does both.
 *
 * A region looks at the fuel only at its polls. Every cycle has one, so the optimiser can measure the longest way
 * between two. The region gets that much less fuel, and the stepped form makes the last steps before a limit. */
#ifndef FUEL_H
#define FUEL_H

#include "runtime/run/machine.h"

/* With the most that a region can overrun it by, this must stay below the actions that the fuel can count. */
enum { FULL_TANK = 1 << 19 };

/* The machine whose state is in karel_now. */
extern Machine *machine_now;

/* Its progress, with the fuel that it has spent counted in. */
Progress fuel_progress(const Machine *machine);
void fuel_count(Machine *machine);

/* The same outside a region. If such steps have become many, it has the program optimised. */
void fuel_count_slow_steps(Machine *machine);

/* Starts or ends a watch for endless loops if it is time to, and returns how many more steps may pass unseen. */
long long fuel_plan(Machine *machine);

/* The fuel turns negative exactly when so many steps are done. */
void fuel_give(Machine *machine, long long steps);

/* Gives what the stepped or the plain form may use, and opens or closes the regions. */
void fuel_refill(Machine *machine);

/* Before a machine goes on from its start or a pause. */
void fuel_resume(Machine *machine);

/* Pauses before a step that has polled, and cannot be made yet. */
_Noreturn void fuel_pause(Machine *machine, int site);

_Noreturn void fuel_end(Machine *machine, int site, Outcome outcome);
_Noreturn void fuel_end_of_program(Machine *machine);

/* The same for a caller that can simply return. In a browser, a jump costs more than a short run. */
void fuel_finish(Machine *machine);

#endif
