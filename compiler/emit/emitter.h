/* What the parts of the emitter share. */
#ifndef EMITTER_H
#define EMITTER_H

#include "compiler/emit/emit.h"
#include "compiler/emit/writer.h"
#include "compiler/optimise/graph.h"

typedef struct {
    Arena *arena;
    Tree *tree;
    EmitOptions options;
    Writer out;
    Emitted emitted;
    int loop_level;
} Emitter;

/* statements.c */
void emit_comments(Emitter *emitter, const Node *comments);
void emit_variables(Emitter *emitter, const Node *body);
void emit_statements(Emitter *emitter, Node *list);

/* A Karel line is echoed whole, with its comment. */
Place echo_of(const Emitter *emitter, Place place);

/* region.c */
void emit_region(Emitter *emitter, const Graph *graph, int number);

#endif
