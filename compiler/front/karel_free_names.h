/* Dictionaries with names that only Robot Karel allows: "PŘÍKAZ 1", "ÚKOL #2" and "VLEVO VBOK". */
#ifndef KAREL_FREE_NAMES_H
#define KAREL_FREE_NAMES_H

#include "compiler/front/karel_outline.h"

/* A quick look, at the lines as other rules have read them. */
bool karel_may_have_free_names(const Outline *earlier, Arena *arena);

/* Takes every line outside a block for a name, and every line that repeats one for a call. Returns false unless the
 * file shows that this is meant, for it may be an ordinary program with a mistake. */
bool karel_read_free_names(Outline *outline, const char *entry, Names *names, Arena *arena);

#endif
