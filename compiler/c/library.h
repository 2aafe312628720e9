/* The standard headers that libtcc is given. */
#ifndef C_HEADERS_H
#define C_HEADERS_H

#include "runtime/text/diagnostics.h"

/* Writes them into the folder, with karel_engine.h, and karel.h after the preface. False after an error. */
bool c_library_write_headers(const char *folder, const char *preface, Diagnostics *diagnostics);

bool c_library_has_header(const char *name);

/* The header that declares a function, or NULL. */
const char *c_library_header_of(Arena *arena, const char *function);

/* Whether a call of it works without its header: it deals in no fractions, and returns no pointer. */
bool c_library_passes_for_int(const char *function);

/* "assert.h, ctype.h, …" */
const char *c_library_header_names(Arena *arena);

#endif
