/* All the C of a robot program at once, for a file or an executable. instant.h makes it as a run needs it. */
#ifndef GENERATE_H
#define GENERATE_H

#include "compiler/backend/backend.h"
#include "compiler/sites/sites.h"

typedef struct {
    bool optimise, debug;
    bool counted;    /* the C to study counts passes and calls */
    bool for_libtcc; /* then there is no plain form, and so no use in debug */
} GenerateOptions;

/* One file for people: the C to study or, optimised, the stepped form and its region. */
const char *generate_file(Arena *arena, Tree *tree, GenerateOptions options);

/* The units of an executable. */
Build generate_units(Arena *arena, Tree *tree, const Sites *sites, const Program *program, GenerateOptions options);

#endif
