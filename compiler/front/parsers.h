/* The two parsers. Each fills in a tree that has its source and an empty main program. */
#ifndef PARSERS_H
#define PARSERS_H

#include "compiler/front/names.h"

void karel_parse(Tree *tree, bool run_by_entry, Names *names, Diagnostics *diagnostics);
void robotin_parse(Tree *tree, Names *names, Diagnostics *diagnostics);

#endif
