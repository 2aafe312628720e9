#include "compiler/commands/commands.h"
#include "runtime/os/system.h"

#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv, Diagnostics *diagnostics);
} commands[] = {{"world", command_world}, {"grade", command_grade}, {"solve", command_solve}};

int main(int argc, char **argv)
{
    system_start();
    Diagnostics diagnostics = {.arena = arena_new()};
    int (*command)(int, char **, Diagnostics *) = command_run;
    for (int i = 0; argc > 1 && i < COUNT_OF(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            command = commands[i].run;
    int status = command(argc, argv, &diagnostics);
    arena_free(diagnostics.arena);
    return status;
}
