/* karelc's commands. Each reads the whole command line, where its name, if it has one, is argv[1], and returns the exit
 * status. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "runtime/launch/launch.h"
#include "tools/school/exercise/check.h"

typedef int Command(int argc, char **argv, Diagnostics *diagnostics);

/* karelc PROGRAM; and karelc alone, or started from the desktop. */
Command command_run, command_open;

/* To add a command, write it in a file of its own, as lsp.c does, and give it a row here. The dispatch, the list in
 * --help and the spelling suggestions are made from the rows. A row is: its name, its function, and its table of
 * options if some take a value and are not a run's too, since those may stand before the name. */
/* clang-format off */
#define EACH_NAMED_COMMAND(ROW) \
    ROW("edit", command_edit, NULL) \
    ROW("world", command_world, NULL) \
    ROW("grade", command_grade, grade_options) \
    ROW("hand-out", command_hand_out, NULL) \
    ROW("solve", command_solve, solve_options) \
    ROW("fmt", command_fmt, NULL) \
    ROW("lsp", command_lsp, NULL)
/* clang-format on */
extern const Option grade_options[], solve_options[];

#define DECLARE_COMMAND(name, function, options) Command function;
EACH_NAMED_COMMAND(DECLARE_COMMAND)

/* For the Loader of a Compilation. */
int edit_in_studio(const Loader *loader, const RunOptions *options);
int edit_for_exercise(const Loader *loader, const RunOptions *options, const char *exercise);

/* --lang and --entry, which fill in a Compilation. */
extern const Option source_options[];
extern const Option build_options[], check_options[];

/* Whether the file is named as a pattern, perhaps with an ending that Notepad added. */
bool is_pattern_file(const char *path);

/* karelc PROGRAM EXERCISE: the pupil's own check. */
typedef struct {
    long long worlds;           /* 0 for the default */
    const char *counterexample; /* the file to save the first failing world in, or NULL */
} OwnCheckOptions;

/* Reports the options that do not go with the second operand, be it an exercise or not. */
void own_check_refuse_misplaced(const Arguments *arguments, bool is_exercise, Diagnostics *diagnostics);

/* With the limits that were given. Where no step limit was, the options get a check's own too. */
CheckOptions check_options_given(const Arguments *arguments, RunOptions *options);

/* The options' world names the exercise. Returns the exit status. */
int own_check(const Arguments *arguments, Compilation *compilation, const OwnCheckOptions *own, RunOptions options,
              Diagnostics *diagnostics);

/* What karelc does with a program other than run it in memory. Each returns the exit status. */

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
