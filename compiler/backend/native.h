/* Builds executables with the system's C compiler. */
#ifndef NATIVE_H
#define NATIVE_H

#include "compiler/emit/emit.h"
#include "runtime/text/diagnostics.h"

typedef struct {
    const Program *program; /* for its listing; one written in C is compiled from its source */
    Emitted code;           /* C_FOR_CC or, to debug, C_TO_STUDY */
    bool inlined; /* compile the code a second time, with its commands inlined, for headless runs without regions */
    const char *world; /* replaces the default world of a program written in C, or NULL */
    bool debug;
} Build;

typedef struct {
    const char *bytes; /* NULL after an error or Ctrl-C */
    size_t size;
} Executable;

/* Leaves no file behind. */
Executable build_executable(const Build *build, Diagnostics *diagnostics);

#endif
