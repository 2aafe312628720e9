#include "tests/unit/support.h"

#include "runtime/world/world_file.h"

#include <stdlib.h>
#include <string.h>

Setup *setup_of_text(const char *program, const char *world)
{
    Setup *setup = setup_new();
    Tree *tree = compile_source(&(Compilation){0}, source_of_text(setup->arena, "program", program), setup);
    compile_code(tree, setup, true, OPTIMISE_OFF);
    setup->world = world ? world_read(source_of_text(setup->arena, "world", world), tree->language, &setup->diagnostics)
                         : world_default(setup->arena, tree->language);
    return setup;
}

bool worlds_equal(const World *a, const World *b)
{
    return a && b && world_same_layout(a, b) && a->capacity == b->capacity && a->immediate == b->immediate &&
           a->par_memory == b->par_memory && a->par_time == b->par_time &&
           strcmp(a->title ? a->title : "", b->title ? b->title : "") == 0;
}

int random_below(unsigned *seed, int bound)
{
    return rand_r(seed) % bound;
}
