/* A page cannot run libtcc's code, so this takes the place of instant.c, and every run is walked to its end. */
#include "compiler/compile.h"
#include "compiler/sites/walk.h"

ProgramCode *instant_walked_code(const Tree *tree, Sites sites, Optimise optimise, Diagnostics *diagnostics)
{
    (void)tree, (void)optimise;
    WalkedCode *walked = ARENA_NEW(diagnostics->arena, WalkedCode, 1);
    walked_code_open(walked, diagnostics->arena, sites);
    return &walked->code;
}

ProgramCode *instant_code(const Tree *tree, Sites sites, Optimise optimise, Diagnostics *diagnostics)
{
    return instant_walked_code(tree, sites, optimise, diagnostics);
}
