/* karelc PROGRAM EXERCISE: the pupil's own check. */
#ifndef COMMANDS_CHECK_H
#define COMMANDS_CHECK_H

#include "compiler/compile.h"
#include "runtime/launch/options.h"

typedef struct {
    long long worlds;           /* 0 for the default */
    const char *counterexample; /* the file to save the first failing world in, or NULL */
} OwnCheckOptions;

extern const Option check_options[];

/* Reports the options that do not go with the second operand, be it an exercise or not. */
void own_check_refuse_misplaced(const Arguments *arguments, bool is_exercise, Diagnostics *diagnostics);

/* The options' world names the exercise. Returns the exit status. */
int own_check(Compilation *compilation, const OwnCheckOptions *own, RunOptions options, Diagnostics *diagnostics);

#endif
