/* A program in C in the studio. It is neither compiled nor run until the pupil asks, and then only in the box. */
#ifndef IN_C_H
#define IN_C_H

#include "runtime/view/app/app.h"
#include "tools/studio/pupil.h"
#include "tools/studio/text/text_pane.h"
#include "tools/studio/work.h"

/* Fills in setup->program. Unless it is wanted, that is only the language, with the warnings that need no
 * compiler. */
void in_c_compile(const Document *document, bool wanted, bool watched, Setup *setup);

/* What the C pane shows and "Continue in C" saves. With sites, it notes in each its line of that text. */
const char *in_c_text(Arena *arena, Tree *tree, Site *sites);

/* Saves the program as a new one in C among the pupil's own, with the world and the goals beside it. Returns its path,
 * or NULL after an error. */
const char *in_c_continue(const Pupil *pupil, Tree *tree, const World *world, Goals goals, Diagnostics *diagnostics);

/* What shows of a run of C under its text: the open calls with their variables, what it has printed, and a field for
 * what it reads from the keyboard. */

typedef struct RunPane RunPane;

/* It is freed with the arena. */
RunPane *run_pane_new(Arena *arena, App *app, Ui *ui);

/* Call it after each app_tick(). */
void run_pane_follow(RunPane *pane);

/* It takes its room from the end of the column: none before the run has begun. */
void run_pane_draw(RunPane *pane, const Scene *scene, Layout *column);

/* The open calls of a run of C and their variables, as a teacher would draw them: a box for each value, with its name
 * above it. What has changed since the moment shown before is lit, and stays so until something else changes. */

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
