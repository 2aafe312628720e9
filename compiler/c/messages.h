/* Turns what gcc, clang, their linkers or libtcc said of a program into diagnostics. */
#ifndef C_MESSAGES_H
#define C_MESSAGES_H

#include "runtime/text/diagnostics.h"

/* True if the log names an error in the program. A compiler that lacks its own files is no such error. */
bool c_explain(const Source *source, const char *log, Diagnostics *diagnostics);

#endif
