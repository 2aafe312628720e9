#include "runtime/os/desktop.h"
#include "runtime/os/system.h"
#include "runtime/view/app/viewer.h"
#include "runtime/view/window.h"
#include "tools/box/box.h"
#include "tools/cli/check.h"
#include "tools/cli/commands.h"
#include "tools/school/grade/grade.h"
#include "tools/studio/pupil.h"

#include <string.h>

#define COMMAND_ROW(name, function) {name, function},
static const struct {
    const char *name;
    Command *run;
} commands[] = {EACH_NAMED_COMMAND(COMMAND_ROW)};

/* Options may stand before the command's name, which is then moved to the front. */
static Command *find_command(int argc, char **argv)
{
    static const Option *const tables[] = {io_options,     rules_options, view_options,
                                           source_options, build_options, grade_options,
                                           solve_options,  check_options, NULL};
    if (desktop_started_us() || (argc == 1 && window_connect()))
        return command_open;
    int at = options_first_operand(argc, argv, tables);
    for (int i = 0; at < argc && i < COUNT_OF(commands); i++)
        if (strcmp(argv[at], commands[i].name) == 0) {
            char *name = argv[at];
            memmove(&argv[2], &argv[1], sizeof *argv * (size_t)(at - 1));
            argv[1] = name;
            return commands[i].run;
        }
    return command_run;
}

int main(int argc, char **argv)
{
    system_start(&argc, &argv);
    if (argc == 3 && strcmp(argv[1], GRADING_PROCESS_WORD) == 0)
        return grading_process_serve(argv[2]);
    if (argc == 3 && strcmp(argv[1], BOX_COMPILER_WORD) == 0)
        return box_compiler_serve(argv[2]);
    viewer_keep_copies_in(pupil_shared_recovery_folder);
    Diagnostics diagnostics = {.arena = arena_new()};
    int status = find_command(argc, argv)(argc, argv, &diagnostics);
    arena_free(diagnostics.arena);
    return status;
}
