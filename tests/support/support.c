#include "tests/support/support.h"

Setup *setup_of_text(const char *program, const char *world)
{
    Setup *setup = setup_new();
    Tree *tree = compile_source(&(Compilation){0}, source_of_text(setup->arena, "program", program), setup);
    compile_code(tree, setup, true, OPTIMISE_IF_LONG);
    setup->world = world ? world_read(source_of_text(setup->arena, "world", world), tree->language, &setup->diagnostics)
                         : world_default(setup->arena, tree->language);
    return setup;
}

Setup *setup_of_trial(int number, Optimise optimise)
{
    static char program[32]; /* The setup keeps it. */
    char world[32];
    snprintf(program, sizeof program, "trials/%d.karel", number);
    if (!file_exists(program))
        snprintf(program, sizeof program, "trials/%d.robotin", number);
    snprintf(world, sizeof world, "trials/%d.txt", number);
    if (!file_exists(world))
        return NULL;
    Compilation compilation = compilation_new();
    compilation.optimise = (int)optimise;
    compilation_aim(&compilation, program, NULL);
    return setup_load(&compilation.loader, &(RunOptions){.world = world}, true);
}

long long slow_visits(const Program *program)
{
    long long total = 0;
    for (int site = 0; site < program->site_count; site++)
        for (int heading = 0; heading < HEADING_COUNT; heading++)
            total += program->code->visits[site].facing[heading];
    return total;
}

bool worlds_equal(const World *a, const World *b)
{
    return a && b && world_same_layout(a, b) && a->capacity == b->capacity && a->immediate == b->immediate &&
           a->par_memory == b->par_memory && a->par_time == b->par_time &&
           strcmp(a->title ? a->title : "", b->title ? b->title : "") == 0;
}

int random_below(unsigned *seed, int bound)
{
    *seed = *seed * 1664525 + 1013904223;
    return (int)((unsigned long long)*seed * (unsigned)bound >> 32);
}
