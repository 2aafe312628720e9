/* What comes along with a text that is copied from a page, a slide or a chat: line numbers, bullets and code fences. */
#ifndef PASTED_H
#define PASTED_H

#include "runtime/text/diagnostics.h"

/* Call it after reading the source. If the errors in it come of such marks, it replaces them all by one error,
 * whose fix takes every mark away, and returns true. A text that has no errors is never touched. */
bool pasted_explain(const Source *source, Diagnostics *diagnostics);

#endif
