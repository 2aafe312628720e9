/* What the code that libtcc makes can call, beside the robot's commands. */
#ifndef SYMBOLS_H
#define SYMBOLS_H

#include "compiler/os/toolchain.h"

/* The C library of compiler/emit/c_library.h, and what libtcc and its headers need. The last has no name. The template
 * holds them too: see standalone.c. */
extern const Symbol karel_c_functions[];

/* Or NULL. */
const Symbol *symbol_find(const Symbol *table, const char *name);

#endif
