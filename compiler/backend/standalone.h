/* Builds executables with nothing but karelc. */
#ifndef STANDALONE_H
#define STANDALONE_H

#include "compiler/backend/native.h"

/* The units are those for libtcc. Returns no bytes after an error. */
Bytes build_standalone(const Build *build, Diagnostics *diagnostics);

#endif
