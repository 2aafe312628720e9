/* Times what an editor asks of the editing core after a key. Usage: keystroke FILE
 * Prints the seconds of CPU time for parsing, colours and problems, and then for completion and Enter at the end. */
#include "tools/edit/edit.h"

#include <time.h>

enum { TRIES = 10 };

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

int main(int argc, char **argv)
{
    Diagnostics loading = {.arena = arena_new()};
    const Source *source = argc == 2 ? source_load(argv[1], NULL, &loading) : NULL;
    if (!source)
        return 2;
    int cursor = (int)(source->end - source->text);
    double reading = 1e9;
    double asking = 1e9;
    for (int i = 0; i < TRIES; i++) {
        double start = cpu_seconds();
        Arena *arena = arena_new();
        const Analysis *analysis = edit_analyse(arena, source, (FrontOptions){.entry_optional = true});
        edit_tints(analysis);
        Problems problems = edit_problems(analysis);
        ARRAY_EACH (const Problem, problem, problems)
            edit_is_unfinished(analysis, problem, cursor);
        double read = cpu_seconds();
        edit_complete(analysis, cursor);
        edit_enter(analysis, cursor);
        double asked = cpu_seconds();
        arena_free(arena);
        reading = MIN(reading, read - start + cpu_seconds() - asked);
        asking = MIN(asking, asked - read);
    }
    printf("%g %g\n", reading, asking);
    return 0;
}
