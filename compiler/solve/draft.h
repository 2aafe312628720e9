/* A program that the search is writing, and the reasons why one need not be tried.
 *
 * Each rule rejects a draft only if every program that could grow from it has a twin that the search does try, with no
 * more memory, no more steps and no more depth. */
#ifndef DRAFT_H
#define DRAFT_H

#include "compiler/solve/puzzle.h"

enum { MOST_SEARCHED = 24, MOST_BODIES = 8, BODY_SLOTS = 32 };

/* A slot holds an action's code, or one of these. */
enum {
    SLOT_CONDITION = CODE_CONDITION, /* any of those that its `choices` still allow */
    SLOT_HOLE,                       /* an instruction that has only been skipped so far */
    SLOT_OPEN,                       /* the end of a body that may yet grow */
    SLOT_END,
    SLOT_CALL, /* plus the body */
};

typedef struct {
    unsigned char slots[MOST_BODIES * BODY_SLOTS], choices[MOST_BODIES * BODY_SLOTS];
    int bodies;
    int memory;
} Draft;

/* What no solution of the board can do without. */
typedef struct {
    bool forward, turn;
    bool ends; /* normal mode: the program must come to its end */
} Needs;

Needs needs_of(const Puzzle *puzzle);

/* Whether the instructions round a slot that was just filled or closed have a better or an equal twin. */
bool draft_is_wasteful(const Draft *draft, int slot, Needs needs);

/* How many more instructions it takes at least. */
int draft_lacks(const Draft *draft, Needs needs);

Code draft_code(Arena *arena, const Draft *draft);

#endif
