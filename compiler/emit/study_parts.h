/* What the two files share that write the C for people. */
#ifndef STUDY_PARTS_H
#define STUDY_PARTS_H

#include "compiler/emit/emit.h"

typedef struct {
    Writer *out;
    const Tree *tree;
    Site *sites; /* or NULL */
    bool counted;
    int counters; /* of the for loops round what is written next */
} Emitter;

/* statements.c */
void emit_comments(Writer *out, const Node *comments);
void emit_variables(const Emitter *emitter, Node *body);
void emit_statements(const Emitter *emitter, const Node *list);

/* A Karel line is echoed whole, with its comment. */
Place echo_of(const Tree *tree, Place place);

#endif
