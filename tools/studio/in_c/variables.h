/* The open calls of a run of C and their variables, as a teacher would draw them: a box for each value, with its name
 * above it. What has changed since the moment shown before is lit, and stays so until something else changes. */
#ifndef VARIABLES_H
#define VARIABLES_H

#include "runtime/run/machine.h"

typedef enum {
    CELL_CALL,  /* it heads the variables of a call, or the global ones */
    CELL_VALUE, /* in a box */
    CELL_GAP,   /* items are left out here */
} CellKind;

typedef struct {
    CellKind kind;
    const char *name;  /* as C writes it: marks[2], here.x */
    const char *label; /* the end of that, after the first of its kind: [2], .x */
    const char *text;
    bool joins;       /* the cell before it, being of the same array or struct */
    bool starts_line; /* as the row of a grid does */
    bool is_unset, is_lit;
} Cell;

/* Zeroed, it is empty. */
typedef struct {
    ARRAY(Cell) cells;
    Arena *arena;
    struct Memories *latest, *earlier; /* copies of what the cells showed: now, and before the last change */
} Variables;

/* The machine runs a boxed program. Returns whether a value has changed. */
bool variables_read(Variables *variables, const Machine *machine);

void variables_clear(Variables *variables);

#endif
