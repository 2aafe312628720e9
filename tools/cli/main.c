#include "runtime/view/app/viewer.h"
#include "runtime/view/window.h"
#include "tools/cli/commands.h"
#include "tools/school/grade/grade.h"
#include "tools/studio/pupil.h"

#define COMMAND_ROW(name, function, options) {name, function, options},
static const struct {
    const char *name;
    Command *run;
    const Option *options;
} commands[] = {EACH_NAMED_COMMAND(COMMAND_ROW)};

/* Options may stand before the command's name. */
static int first_operand(int argc, char **argv)
{
    enum { OF_A_RUN = 6 };
    const Option *tables[OF_A_RUN + COUNT_OF(commands) + 1] = {io_options,     rules_options, view_options,
                                                               source_options, build_options, check_options};
    for (int i = 0, count = OF_A_RUN; i < COUNT_OF(commands); i++)
        if (commands[i].options)
            tables[count++] = commands[i].options;
    return options_first_operand(argc, argv, tables);
}

/* It moves the command's name to the front. */
static Command *find_command(int argc, char **argv)
{
    if (desktop_started_us() || (argc == 1 && window_connect()))
        return command_open;
    int at = first_operand(argc, argv);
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
    apart_serve_if_asked(&grader, argc, argv);
    apart_serve_if_asked(&board_solver, argc, argv);
    apart_serve_if_asked(&box_compiler, argc, argv);
    viewer_keep_copies_in(pupil_shared_recovery_folder);
    Diagnostics diagnostics = {.arena = arena_new()};
    int status = find_command(argc, argv)(argc, argv, &diagnostics);
    arena_free(diagnostics.arena);
    return status;
}
