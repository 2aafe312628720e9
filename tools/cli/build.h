/* What karelc does with a program other than run it in memory. Each returns the exit status. */
#ifndef BUILD_H
#define BUILD_H

#include "compiler/compile.h"

typedef struct {
    const char *output;
    bool emit_c, counted, debug, check;
} BuildOptions;

/* Checks the program, prints or writes its C, or builds an executable. */
int build_output(const Compilation *compilation, const BuildOptions *build, const RunOptions *options);

/* Builds a program written in C, and becomes it. Without a C compiler, it runs it in this process. */
int build_and_run_c(const Compilation *compilation, const BuildOptions *build, const RunOptions *options,
                    const char *const *arguments);

#endif
