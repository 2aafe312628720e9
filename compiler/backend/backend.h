/* From C to something that runs: in this process, or as an executable that a C compiler or karelc alone builds. */
#ifndef BACKEND_H
#define BACKEND_H

#include "runtime/run/program.h"

/* What karelc carries, so that it works from any folder. */
typedef struct {
    const char *karel_h, *engine_h, *rules_h;
} CarriedHeaders;
extern const CarriedHeaders carried;

typedef struct {
    const char *flags;   /* for the runtime */
    const char *symbols; /* of the template: lines of a name, a letter and an address, as nm -P prints them */
} CarriedForLinking;
extern const CarriedForLinking carried_for_linking;

/* Compiles with libtcc. Returns the function of that name, which lives as long as the diagnostics' arena; or NULL after
 * an error. */
void *compile_in_memory(const char *text, const char *function, Diagnostics *diagnostics);

/* How the C compiler is to treat a unit: not optimising, optimising, with the commands inlined too, or for gdb. */
typedef enum { UNIT_AS_IT_IS, UNIT_OPTIMISED, UNIT_INLINED, UNIT_DEBUGGED } UnitStyle;

typedef struct {
    const char *text; /* without the headers */
    UnitStyle style;
} Unit;

typedef struct {
    const Program *program; /* for its listing */
    const char *text;       /* of one written in C, as a compiler is to read it */
    ARRAY(Unit) units;      /* of a robot program, the slowest to compile first */
    bool plain;             /* they have the plain form too */
    const char *world;      /* replaces the default world of a program written in C, or NULL */
    bool debug;             /* that program is for gdb */
    Texts own_names;        /* that it defines, which are to be kept from the linker */
    Stream *log;            /* gets what the C compiler says, in place of standard error; or NULL */
} Build;

typedef struct {
    const char *const *words; /* NULL where there is none */
    bool named;               /* by CC, rather than found on the path */
} CCompiler;

CCompiler c_compiler_find(Arena *arena);

/* Returns no bytes after an error or Ctrl-C. */
Bytes build_with_cc(const Build *build, CCompiler compiler, Diagnostics *diagnostics);

/* With nothing but karelc. The units are those for libtcc. Returns no bytes after an error. */
Bytes build_standalone(const Build *build, Diagnostics *diagnostics);

#endif
