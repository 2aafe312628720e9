/* The two parsers. Each fills in a tree that has its source and an empty main program. */
#ifndef PARSERS_H
#define PARSERS_H

#include "compiler/front/karel_outline.h"

/* Parses nothing if the rules do not fit the file. The outline's lines are the caller's to free. */
Outline karel_parse(Tree *tree, KarelReading reading, Names *names, Diagnostics *diagnostics);
void robotin_parse(Tree *tree, Names *names, Diagnostics *diagnostics);

#endif
