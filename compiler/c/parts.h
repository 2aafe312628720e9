/* What the files of this folder share. */
#ifndef C_PARTS_H
#define C_PARTS_H

#include "compiler/c/c.h"
#include "compiler/c/tokens.h"

/* Of the part of the C library that libtcc is given. */
typedef struct {
    const char *name, *result, *parameters; /* as C */
} CFunction;

/* The last has no name. */
extern const CFunction c_functions[];

/* The one that declares it. */
const char *c_header_of(const CFunction *function);

/* Either is NULL for any other name. */
const CFunction *c_function_named(const char *name);
const CCommand *c_command_named(const char *name);

/* Warnings for legal C that does not do what was meant. The brackets must be balanced. */
void warn_of_slips(const CTokens *tokens, Diagnostics *diagnostics);
void warn_of_formats(const CTokens *tokens, Diagnostics *diagnostics);

/* The same C with %lf for each %Lf of a printf or a scanf. */
const char *with_formats_for_double(Arena *arena, const char *text);

/* As c_report, but it adds no error where the report names none in the program, as when a compiler lacks its own
 * files. Returns whether it named one. */
bool c_report_what_is_known(const Source *source, const CReport *report, Diagnostics *diagnostics);

#endif
