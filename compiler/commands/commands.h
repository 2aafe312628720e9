/* karelc's commands. Each reads the whole command line, where its name, if it has one, is argv[1], and returns the exit
 * status. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "compiler/compile.h"
#include "runtime/launch/run_options.h"

int command_run(int argc, char **argv, Diagnostics *diagnostics);
int command_open(int argc, char **argv, Diagnostics *diagnostics);
int command_edit(int argc, char **argv, Diagnostics *diagnostics);
int command_world(int argc, char **argv, Diagnostics *diagnostics);
int command_grade(int argc, char **argv, Diagnostics *diagnostics);
int command_hand_out(int argc, char **argv, Diagnostics *diagnostics);
int command_solve(int argc, char **argv, Diagnostics *diagnostics);
int command_fmt(int argc, char **argv, Diagnostics *diagnostics);
int command_lsp(int argc, char **argv, Diagnostics *diagnostics);

/* For the Loader of a Compilation. */
int edit_in_studio(const Loader *loader, const RunOptions *options);
int edit_for_exercise(const Loader *loader, const RunOptions *options, const char *exercise);

/* --lang and --entry, which fill in a Compilation. */
extern const Option source_options[];
extern const Option build_options[], grade_options[], solve_options[];

#endif
