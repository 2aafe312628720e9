/* From the tree to C. */
#ifndef EMIT_H
#define EMIT_H

#include "compiler/front/tree.h"
#include "runtime/run/program.h"

typedef enum {
    C_TO_STUDY,   /* a whole file, for people */
    C_FOR_WINDOW, /* the same lines with no source in comments, since it stands beside them */
    C_FOR_CC,     /* for a compiler that has been given the headers; loops share counters, and the regions are apart */
    C_FOR_LIBTCC, /* the same in one text, which does not say what program it is */
} CTarget;

typedef struct {
    CTarget target;
    bool optimise;
    bool line_directives;
} EmitOptions;

typedef struct {
    const char *text;
    int ops;
} RegionText;

typedef struct {
    const char *text;
    ARRAY(Site) sites; /* in the order in which the C expands KAREL_SITE, which no option changes */
    ARRAY(RegionText) regions;
} Emitted;

Emitted emit_c(Arena *arena, Tree *tree, EmitOptions options);

#endif
