/* Builds executables with the system's C compiler. */
#ifndef NATIVE_H
#define NATIVE_H

#include "runtime/run/program.h"
#include "runtime/text/diagnostics.h"

typedef struct {
    const Program *program; /* for its listing; one written in C is compiled from its source */
    const char *watched_c;  /* a whole file */
    const char *headless_c; /* C_FOR_CC, or NULL to run the watched C headless too */
    bool inlined;           /* the headless C's commands */
    const char *world;      /* replaces the default world of a program written in C, or NULL */
    bool debug;
} Build;

typedef struct {
    const char *bytes; /* NULL after an error or Ctrl-C */
    size_t size;
} Executable;

/* Leaves no file behind. */
Executable build_executable(const Build *build, Diagnostics *diagnostics);

#endif
