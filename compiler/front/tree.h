/* The tree into which both languages are parsed. */
#ifndef TREE_H
#define TREE_H

#include "runtime/text/source.h"
#include "runtime/world/world.h"

typedef enum {
    ACTION_STEP,
    ACTION_TURN_LEFT,
    ACTION_PUT,
    ACTION_PICK,
    ACTION_STOP,
    ACTION_FORWARD,
    ACTION_TURN_RIGHT,
    ACTION_SWITCH,
} Action;

typedef enum {
    SENSE_EAST = HEADING_EAST,
    SENSE_NORTH = HEADING_NORTH,
    SENSE_WEST = HEADING_WEST,
    SENSE_SOUTH = HEADING_SOUTH,
    SENSE_WALL,
    SENSE_MARK,
    SENSE_HOME,
    SENSE_LIT,
    SENSE_UNLIT,
} Sense;

typedef struct {
    Span span;
    int line;
} Place;

/* Robotín chains its conditions: after a "no", the next one of the chain is skipped, and the one after that runs. */
typedef struct Test {
    Sense sense;
    bool negated;
    Place place;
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

enum { FOREVER = -1 };

typedef struct Procedure Procedure;

typedef struct {
    Test *test;
    struct Node *body, *otherwise;
    Test *until;       /* leaves a loop after a pass */
    Place middle, end; /* the lines of JINAK and KONEC, where there are such */
    int count;
    int region; /* the optimised function that stands in for this loop, or 0 */
} Block;

typedef struct Node {
    NodeKind kind;
    int site; /* the emitter numbers the sites */
    Place place;
    struct Node *next;
    union {
        Action action;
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
    int region; /* the optimised function that stands in for it, or 0 */
};

typedef struct {
    const Source *source;
    Language language;
    ARRAY(Procedure *) procedures; /* in the order of the source; main is not among them */
    Procedure *main;
    Procedure *entry; /* main, or the one that --entry names */
    Node *preface;    /* the comments that open the file */
    int memory;
    int nesting; /* of its blocks, at the deepest */
    bool dictionary;
    const World *world; /* its default, or NULL for the language's */
} Tree;

static inline bool node_is_block(const Node *node)
{
    return node->kind >= NODE_IF;
}

static inline bool node_is_loop(const Node *node)
{
    return node->kind == NODE_REPEAT || node->kind == NODE_WHILE;
}

/* A list under construction. */
typedef struct {
    Node **tail;
} NodeList;

Node *node_append(Arena *arena, NodeList *list, NodeKind kind, Place place);

/* Visits every node of a list and of the blocks in it, in the order of the source. */
typedef void NodeVisitor(Node *node, void *context);
void nodes_visit(Node *list, NodeVisitor *visit, void *context);

/* The first node that is no comment, or NULL. */
const Node *nodes_first_statement(const Node *list);

/* Whether a list holds more than comments. */
bool nodes_do_something(const Node *list);

#endif
