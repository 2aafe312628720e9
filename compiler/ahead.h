/* The C that is made ahead of a run, for a C compiler. */
#ifndef AHEAD_H
#define AHEAD_H

#include "compiler/backend/native.h"
#include "compiler/sites/sites.h"

typedef struct {
    bool optimise, debug;
    bool counted;    /* the C to study counts passes and calls */
    bool for_libtcc; /* then there is no plain form, and so no use in debug */
} AheadOptions;

/* One file for people: the C to study or, optimised, the stepped form and its region. */
const char *ahead_file(Arena *arena, Tree *tree, AheadOptions options);

/* The units of an executable. */
Build ahead_build(Arena *arena, Tree *tree, const Sites *sites, const Program *program, AheadOptions options);

#endif
