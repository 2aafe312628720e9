/* Compiles C inside this process, with libtcc. */
#ifndef IN_MEMORY_H
#define IN_MEMORY_H

#include "runtime/run/program.h"
#include "runtime/text/diagnostics.h"

/* The text is C_FOR_LIBTCC. The code lives as long as the diagnostics' arena. NULL after an error. */
ProgramMain *compile_in_memory(const char *text, bool inlined, Diagnostics *diagnostics);

#endif
