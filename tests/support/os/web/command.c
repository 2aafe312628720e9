/* `karelc PROGRAM ...` in the page, so that tests can compare its build with the desktop's. */
#include "runtime/os/web/page.h"
#include "runtime/view/window.h"
#include "tools/cli/commands.h"

/* Tabs part the words. What is printed goes to the file "printed". Returns the exit status. */
FOR_PAGE int test_command(const char *line)
{
    Diagnostics diagnostics = {.arena = arena_new()};
    const char *const *words = split_words(diagnostics.arena, line, "\t");
    int count = 0;
    while (words[count])
        count++;
    if (!freopen("printed", "w", stdout))
        return -1;
    int status = command_run(count, (char **)words, &diagnostics);
    fflush(stdout);
    arena_free(diagnostics.arena);
    return status;
}

void system_catch_interrupts(void)
{
}
