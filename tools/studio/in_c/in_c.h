/* A program in C in the studio. It is neither compiled nor run until the pupil asks, and then only in the box. */
#ifndef IN_C_H
#define IN_C_H

#include "compiler/front/tree.h"
#include "tools/studio/pupil.h"
#include "tools/studio/text/document.h"
#include "tools/studio/work.h"

/* Fills in setup->program. Unless it is wanted, that is only the language, with the warnings that need no
 * compiler. */
void in_c_compile(const Document *document, bool wanted, bool watched, Setup *setup);

/* What the C pane shows and "Continue in C" saves. With sites, it notes in each its line of that text. */
const char *in_c_text(Arena *arena, Tree *tree, Site *sites);

/* Saves the program as a new one in C among the pupil's own, with the world and the goals beside it. Returns its path,
 * or NULL after an error. */
const char *in_c_continue(const Pupil *pupil, Tree *tree, const World *world, Goals goals, Diagnostics *diagnostics);

#endif
