/* Runs a program straight from its table of sites, with no compiled code. It starts at once, where libtcc would take
 * half a millisecond for each piece, and needs no memory that may run. */
#ifndef WALK_H
#define WALK_H

#include "compiler/sites/sites.h"

typedef struct {
    ProgramCode code; /* first, so that it leads back here */
    const Flow *flows;
} WalkedCode;

/* The flows are not copied. So one that is changed between two runs changes the program, as long as `code.tables` and
 * the sites' nesting still hold for it, and it has no region. */
void walked_code_open(WalkedCode *walked, Arena *arena, Sites sites);

#endif
