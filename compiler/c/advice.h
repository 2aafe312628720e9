/* karelc's own words for the mistakes that beginners make in C. */
#ifndef C_ADVICE_H
#define C_ADVICE_H

#include "compiler/c/tokens.h"
#include "runtime/text/diagnostics.h"

/* Each of these reports an error. */
void advise_on_unknown_name(CTokens tokens, const CToken *name, Diagnostics *diagnostics);
void advise_on_main(CTokens tokens, const Source *source, Diagnostics *diagnostics);

/* These two report an error and return true if the braces, or a command's parentheses, explain one on this line. */
bool advise_on_braces(CTokens tokens, int line, Diagnostics *diagnostics);
bool advise_on_arguments(CTokens tokens, int line, Diagnostics *diagnostics);

/* For a function that is called with no declaration above. False if it does not know the function. It warns, unless
 * the compiler took the function for one on ints, as libtcc always does, and so the call would go wrong. */
bool advise_on_undeclared_call(CTokens tokens, const CToken *name, bool taken_for_int, Diagnostics *diagnostics);

/* Warns of good C that does not do what was meant: `turn_right;`, `if (is_free)` and `if (count = 3)`. */
void advise_on_slips(CTokens tokens, Diagnostics *diagnostics);

#endif
