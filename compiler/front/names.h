/* The procedures of a program, by name. */
#ifndef NAMES_H
#define NAMES_H

#include "compiler/front/everyday.h"
#include "compiler/front/tree.h"

typedef struct Names Names;

Names *names_new(Tree *tree, Diagnostics *diagnostics);

/* Makes a name known before its body is read. Declaring it again changes nothing. */
Procedure *names_declare(Names *names, Span name);

/* Adds the procedure to the tree. A second definition is reported, and gets a procedure that no name leads to. */
Procedure *names_define(Names *names, Span name, Place place);

/* Or NULL. In Karel, a name that matches none takes the only one that differs from it in accents alone. */
Procedure *names_find(Names *names, Span name);

/* Reports a name that accents alone cannot decide, and returns whether it is one. */
bool names_report_ambiguous(Names *names, Span name);

/* An unknown name is reported once, or not at all if the mistake is in its definition. */
bool names_is_excused(Names *names, Span name);
void names_excuse(Names *names, Span name);

/* The name that this one may be a misspelling of. One with another number or direction in it is not. */
Spelling names_nearest(Names *names, Span name);

/* The procedure whose name is an everyday word for the idea, or NULL. */
const char *names_with_idea(Names *names, Idea idea);

#endif
