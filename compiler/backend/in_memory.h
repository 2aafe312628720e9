/* Compiles C inside this process, with libtcc. */
#ifndef IN_MEMORY_H
#define IN_MEMORY_H

#include "compiler/backend/libtcc_state.h"
#include "compiler/os/libtcc_helpers.h"

/* Returns the function of that name, which lives as long as the diagnostics'
 * arena; or NULL after an error. */
void *compile_in_memory(const char *text, const char *function, Diagnostics *diagnostics);

/* Puts what the state has compiled into memory, and deletes it. Each name, up to a NULL, gets its address if it has
 * one. */
void link_in_memory(TCCState *state, const char *const *names, void **addresses, Diagnostics *diagnostics);

/* All that karel.h and karel_engine.h declare. The last has no name. */
extern const Symbol runtime_symbols[];

/* KAREL_IMPORT, for code in memory. */
#define IMPORTED_FROM_KARELC "__attribute__((dllimport))"

#endif
