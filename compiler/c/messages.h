/* Turns what gcc, clang, their linkers or libtcc said of a program into diagnostics. */
#ifndef C_MESSAGES_H
#define C_MESSAGES_H

#include "compiler/c/c.h"

/* As c_report, but it adds no error where the report names none in the program, as when a compiler lacks its own
 * files. Returns whether it named one. */
bool c_report_what_is_known(const Source *source, const CReport *report, Diagnostics *diagnostics);

bool c_explain(const Source *source, const char *log, Diagnostics *diagnostics);

#endif
