/* The code of an instant run, which libtcc compiles as the run needs it: each piece of the stepped form when it is
 * first reached, and a region for what has turned out to be hot. */
#ifndef INSTANT_H
#define INSTANT_H

#include "compiler/sites/sites.h"
#include "runtime/text/diagnostics.h"

typedef enum { OPTIMISE_IF_LONG, OPTIMISE_OFF, OPTIMISE_ON /* or more */ } Optimise;

/* It lives as long as the diagnostics' arena. NULL after an error. */
ProgramCode *instant_code(const Tree *tree, Sites sites, Optimise optimise, Diagnostics *diagnostics);

/* The same with its sites walked, for a program that may well run briefly. Only a region is ever compiled. */
ProgramCode *instant_walked_code(const Tree *tree, Sites sites, Optimise optimise, Diagnostics *diagnostics);

/* Makes a region now, for what has run so far. */
void instant_optimise(ProgramCode *code);

#endif
