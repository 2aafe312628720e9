/* What the unit tests and the fuzzer share. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include "compiler/compile.h"

/* A watched program, in the world that the text describes or in its default one. */
Setup *setup_of_text(const char *program, const char *world);

/* One of the random programs that tests/support/generate.py has written into trials/, in its world; NULL past the last.
 */
Setup *setup_of_trial(int number, Optimise optimise);

/* How many sites the program's runs have gone through in the stepped form, and so not in a region. */
long long slow_visits(const Program *program);

bool worlds_equal(const World *a, const World *b);

/* From 0 up to, but not including, the bound. */
int random_below(unsigned *seed, int bound);

#endif
