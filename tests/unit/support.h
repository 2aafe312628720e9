/* What the unit tests and the fuzzer share. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include "compiler/compile.h"

/* A watched program, in the world that the text describes or in its default one. */
Setup *setup_of_text(const char *program, const char *world);

bool worlds_equal(const World *a, const World *b);

/* From 0 up to, but not including, the bound. */
int random_below(unsigned *seed, int bound);

#endif
