/* A machine's open calls, of which a region leaves some unwritten.
 *
 * In a region, a call that is not inlined moves the stacks on past all the scopes round it, but writes only its last
 * slot: the complement of its scope's number, which is negative and so no site. Such packed calls stay on the stack
 * until somebody needs their sites. That keeps a hand-over cheap however deep the recursion is. */
#ifndef OPEN_CALLS_H
#define OPEN_CALLS_H

#include "runtime/run/machine.h"

/* Their sites, outermost first. They hold until the machine is next used. */
const int *open_calls_sites(Machine *machine);

/* Writes a scope, and those round it, onto the stacks. Both pointers are as the region has them outside every scope. */
void open_calls_write_scopes(const Machine *machine, const struct karel_region *region, int scope, int *call,
                             int *left);

/* Writes out packed calls: all those of a copy of the stacks, where `left` is that of the innermost call; all those of
 * the running machine; or just enough for it to return from one. */
void open_calls_unpack(const Machine *machine, int *calls, int depth, int *left);
void open_calls_unpack_all(Machine *machine);
void open_calls_unpack_innermost(Machine *machine);

/* Regions keep no count of the open RYCHLE blocks, and leave this in its place. */
enum { UNKNOWN_HURRIES = 1 << 30 };

/* The RYCHLE blocks that are open round the running machine's calls. */
int open_calls_count_hurries(Machine *machine);

#endif
