/* The procedures of a program, by name. */
#ifndef NAMES_H
#define NAMES_H

#include "compiler/front/tree.h"
#include "runtime/text/diagnostics.h"
#include "runtime/text/spelling.h"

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

/* True only the first time that it is asked about a name: an unknown one is reported once. */
bool names_first_complaint(Names *names, Span name);

/* Offers every name to a search whose typed word is a loose key. */
void names_offer(const Names *names, Spelling *spelling);

#endif
