/* What a program can call: the commands of karel.h, and the part of the C library that libtcc is given. */
#ifndef C_LIBRARY_PARTS_H
#define C_LIBRARY_PARTS_H

#include "compiler/c/c.h"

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

#endif
