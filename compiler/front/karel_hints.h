/* What was meant by a line of Karel that is neither a statement nor a known name. */
#ifndef KAREL_HINTS_H
#define KAREL_HINTS_H

#include "compiler/front/karel_line.h"
#include "compiler/front/names.h"

/* The kind of block opener or end that the line most likely is, or LINE_NONE. */
LineKind karel_guess_structure(Arena *arena, const Line *line);

/* Reports the line. Returns the kind to read it as, so that one mistake gives one error. */
LineKind karel_report_unknown(const Line *line, bool in_dictionary, Names *names, Diagnostics *diagnostics);

#endif
