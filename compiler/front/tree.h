/* The tree into which both languages are parsed. Its sites are numbered afterwards: see compiler/sites/sites.h. */
#ifndef TREE_H
#define TREE_H

#include "runtime/text/tongues.h"
#include "runtime/world/world.h"

typedef struct {
    Span span;
    int line;
} Place;

/* The same in half the bytes, for what a program can have millions of. */
typedef struct {
    const char *start;
    int length, line;
} ShortPlace;

static inline ShortPlace place_shortened(Place place)
{
    return (ShortPlace){place.span.start, span_length(place.span), place.line};
}

/* Robotín chains its conditions: after a "no", the next one of the chain is skipped, and the one after that runs. */
typedef struct Test {
    Sense sense;
    bool negated;
    int site;
    ShortPlace place;
    struct Test *next;
} Test;

typedef enum {
    NODE_COMMENT, /* place is its text; an empty one is a gap between paragraphs */
    NODE_ACTION,
    NODE_CALL,
    NODE_IF,     /* body runs unless the chain of tests skips it */
    NODE_REPEAT, /* count times, or FOREVER */
    NODE_WHILE,
    NODE_HURRY,
} NodeKind;

typedef struct Procedure Procedure;

typedef struct {
    Test *test;
    struct Node *body, *otherwise;
    Test *until;            /* leaves a loop after a pass */
    ShortPlace middle, end; /* the lines of JINAK and KONEC, where there are such */
    int count;
    int end_site; /* where a counted loop counts down */
} Block;

typedef struct Node {
    NodeKind kind;
    int site; /* its first */
    ShortPlace place;
    struct Node *next;
    union {
        Action action;
        struct Node *last_comment; /* of its run, or NULL: noted with the sites, to pass them all at once */
        Procedure *callee;
        Block *block;
    };
} Node;

struct Procedure {
    int index;
    Span name;
    Place place, end;
    Node *comments, *body;
    bool called; /* from outside itself */
    const char *c_name;
    int first_site, return_site;
};

typedef struct {
    const Source *source;
    Language language;
    Tongue tongue;                 /* of Karel */
    ARRAY(Procedure *) procedures; /* in the order of the source; main is not among them */
    Procedure *main;
    Procedure *entry; /* main, or the one that --entry names */
    Node *preface;    /* the comments that open the file */
    int memory;
    bool dictionary;
    const World *world; /* its default, or NULL for the language's */
} Tree;

static inline Place tree_place(const Tree *tree, ShortPlace place)
{
    return (Place){{tree->source, place.start, place.start ? place.start + place.length : NULL}, place.line};
}

static inline bool node_is_block(const Node *node)
{
    return node->kind != NODE_COMMENT && node->kind != NODE_ACTION && node->kind != NODE_CALL;
}

static inline bool node_is_loop(const Node *node)
{
    return node->kind == NODE_REPEAT || node->kind == NODE_WHILE;
}

static inline bool node_is_counted(const Node *node)
{
    return node->kind == NODE_REPEAT && node->block->count != FOREVER;
}

/* In the order of their index: the main program is last. */
static inline Procedure *tree_procedure(const Tree *tree, int index)
{
    return index < tree->procedures.count ? tree->procedures.items[index] : tree->main;
}

/* A list under construction. */
typedef struct {
    Node **tail;
} NodeList;

Node *node_append(Arena *arena, NodeList *list, NodeKind kind, Place place);

/* Visits every statement of a list and of the blocks in it, in the order of the source. */
typedef void NodeVisitor(Node *node, void *context);
void nodes_visit(Node *list, NodeVisitor *visit, void *context);

/* The first node that is no comment, or NULL. */
const Node *nodes_first_statement(const Node *list);

/* Whether a list holds more than comments. */
bool nodes_do_something(const Node *list);

#endif
