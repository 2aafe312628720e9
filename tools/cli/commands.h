/* karelc's commands. Each reads the whole command line, where its name, if it has one, is argv[1], and returns the exit
 * status. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "compiler/compile.h"
#include "runtime/launch/run_options.h"

typedef int Command(int argc, char **argv, Diagnostics *diagnostics);

/* karelc PROGRAM; and karelc alone, or started from the desktop. */
Command command_run, command_open;

/* clang-format off */
#define EACH_NAMED_COMMAND(ROW) \
    ROW("edit", command_edit) \
    ROW("world", command_world) \
    ROW("grade", command_grade) \
    ROW("hand-out", command_hand_out) \
    ROW("solve", command_solve) \
    ROW("fmt", command_fmt) \
    ROW("lsp", command_lsp)
/* clang-format on */

#define DECLARE_COMMAND(name, function) Command function;
EACH_NAMED_COMMAND(DECLARE_COMMAND)

/* For the Loader of a Compilation. */
int edit_in_studio(const Loader *loader, const RunOptions *options);
int edit_for_exercise(const Loader *loader, const RunOptions *options, const char *exercise);

/* --lang and --entry, which fill in a Compilation. */
extern const Option source_options[];
extern const Option build_options[], grade_options[], solve_options[];

/* Whether the file is named as a pattern, perhaps with an ending that Notepad added. */
bool is_pattern_file(const char *path);

#endif
