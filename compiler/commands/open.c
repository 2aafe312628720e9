/* What a double click opens, or files that are dropped on karelc's icon. */
#include "compiler/commands/commands.h"
#include "compiler/commands/sampler.h"
#include "runtime/os/files.h"
#include "runtime/run/report.h"
#include "runtime/text/decode.h"
#include "runtime/text/messages.h"

static char EXAMPLE[] = "examples/maze.karel", EXAMPLES_WORLD[] = "examples/maze.txt";

/* A new, empty file could be either, and is likelier to become a program. */
static bool is_world(const char *path, Arena *arena)
{
    Diagnostics as_program = {.arena = arena};
    const Source *source = source_load(path, NULL, &as_program);
    if (!source || !front_is_world(source))
        return false;
    front_parse(source, (FrontOptions){0}, &as_program);
    return as_program.errors > 0;
}

int command_open(int argc, char **argv, Diagnostics *diagnostics)
{
    /* A double click starts in karelc's own folder, where the examples were unzipped. */
    if (argc == 1 && file_exists(EXAMPLE))
        return command_run(5, (char *[]){argv[0], EXAMPLE, EXAMPLES_WORLD, "--speed", "5", NULL}, diagnostics);
    for (int i = 1; i < argc; i++)
        if (is_c_file(argv[i])) {
            report_error(diagnostics, span_of_file(diagnostics->arena, argv[i]),
                         _("a program in C is not run by a click, because it could do anything with your files"));
            report_help(diagnostics, _("if you trust it, run it from a command line: karelc %s"),
                        file_base_name(argv[i]));
            return report_errors(diagnostics, false);
        }
    bool world_first = argc == 1 || is_pattern_file(argv[1]) || is_world(argv[1], diagnostics->arena);
    if (world_first && argc <= 2)
        return command_world(argc + 1, (char *[]){argv[0], "world", argv[1], NULL}, diagnostics);
    if (world_first && argc == 3) /* Dropped files come in any order. */
        return command_run(argc, (char *[]){argv[0], argv[2], argv[1], NULL}, diagnostics);
    return command_run(argc, argv, diagnostics);
}
