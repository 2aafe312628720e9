/* The first look at a Karel file: its lines, whether it is a dictionary, and the names that it defines. */
#ifndef KAREL_OUTLINE_H
#define KAREL_OUTLINE_H

#include "compiler/front/karel_line.h"
#include "compiler/front/names.h"

typedef struct {
    ARRAY(Line) lines; /* less the empty ones */
    bool dictionary;
    bool nearly_dictionary; /* it has the shape of one only because of misspelt openers */
    bool lacks_end;         /* some block is never closed */
} Outline;

/* In a dictionary, the lines that start procedures become LINE_DEFINE. With run_by_entry, a file that has the shape
 * of a dictionary is one. Stops at the project's city, if there is one. */
Outline karel_outline(const Source *source, bool run_by_entry, Names *names, Diagnostics *diagnostics);

int line_indentation(const Line *line);

/* The name that a line defines. */
Span line_defined_name(const Outline *outline, const Line *line);

#endif
