#ifndef FUZZ_GRADING_H
#define FUZZ_GRADING_H

#include "compiler/compile.h"

void try_repair(const Source *source, const char *level, Setup *setup);
void try_choices(const Source *source, Setup *setup);

#endif
