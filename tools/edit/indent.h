/* Where a line should start. */
#ifndef INDENT_H
#define INDENT_H

#include "tools/edit/analysis.h"

/* The blanks that the span's line has. */
const char *indent_present(const Analysis *analysis, Span span);

/* Those that a new line below the span's should have. */
const char *indent_below(const Analysis *analysis, Span span);

#endif
