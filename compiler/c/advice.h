/* karelc's own words for the mistakes that beginners make in C. */
#ifndef C_ADVICE_H
#define C_ADVICE_H

#include "compiler/c/tokens.h"
#include "runtime/text/diagnostics.h"

/* Each of these reports an error. */
void advise_on_unknown_name(CTokens tokens, const CToken *name, Diagnostics *diagnostics);
void advise_on_main(CTokens tokens, const Source *source, Diagnostics *diagnostics);

/* If the braces are at fault for an error on this line, it reports that instead. */
bool advise_on_braces(CTokens tokens, int line, Diagnostics *diagnostics);

/* For a function that is called with no declaration above. It warns, and is false if it does not know the function. */
bool advise_on_undeclared_call(CTokens tokens, const CToken *name, Diagnostics *diagnostics);

/* Warns of `turn_right;` and `if (is_free)`, which are good C, and call nothing. */
void advise_on_idle_names(CTokens tokens, Diagnostics *diagnostics);

#endif
