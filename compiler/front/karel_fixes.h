/* Fixes for the latest error that add or remove whole lines of Karel. */
#ifndef KAREL_FIXES_H
#define KAREL_FIXES_H

#include "compiler/front/karel_line.h"
#include "runtime/text/diagnostics.h"

/* A line end, and the indentation of the span's line. */
const char *karel_new_line(Arena *arena, Span like);

/* Its line goes too, unless that has a comment. */
void karel_fix_by_removing(Span statement, Diagnostics *diagnostics);

/* Ends the block where its indentation ends, and after the last line at the latest. */
void karel_fix_by_ending(const Line *opener, const Line *last, Diagnostics *diagnostics);

#endif
