/* Finds the fewest edits that make a wrong Karel or Robotín program pass a whole exercise.
 *
 *     RepairSearch *search = repair_start(arena, exercise, checker, source, front, MOST_REPAIR_EDITS);
 *     while (!repair_continue(search, 0.01))
 *         draw();
 *     const Repaired *repaired = repair_found(search);
 *
 * Its budget is counted in steps, so the result depends neither on the machine nor on the slices. */
#ifndef REPAIR_H
#define REPAIR_H

#include "tools/school/exercise/check.h"

/* Of these, at most three are not the editor's fixes. */
enum { MOST_REPAIR_EDITS = 8 };

typedef enum {
    REPAIR_FIX, /* one that the editor offers for an error or a warning */
    REPAIR_ADD,
    REPAIR_WRAP, /* puts a block round some statements */
    REPAIR_MOVE,
    REPAIR_END,    /* adds or moves a block's end */
    REPAIR_REMOVE, /* this and those after it take something away */
    REPAIR_UNWRAP, /* removes a block, and keeps what was in it */
    REPAIR_REPLACE,
    REPAIR_COUNT,
    REPAIR_CONDITION,
    REPAIR_BLOCK, /* one kind for another: DOKUD for KDYZ, or for OPAKUJ 9 */
} RepairKind;

typedef struct {
    RepairKind kind;
    int line;             /* in the pupil's text, from 1 */
    const char *sentence; /* "Add 'POLOŽ' after line 4.", in the user's language */
    bool was_counted;     /* it takes away an OPAKUJ with a count, and keeps what was in it */
    bool is_same_turn;    /* it adds or removes a turn just where the edit before it did: the robot turns round */
} RepairEdit;

typedef struct {
    const Source *source; /* it has passed the whole check. Its as_saved has the pupil's line ends */
    ARRAY(RepairEdit) edits;
    bool only_adds_or_moves; /* or mends what could not be read: all that the pupil meant is still there */

    /* The share that the pupil wrote is written / whole, from 0 to less than 1. The exercise's starting text and what
     * the program does not need count in neither. */
    int written, whole;
    bool is_mostly_needless; /* the result needs less than half of the statements that the pupil used */
} Repaired;

typedef struct RepairSearch RepairSearch;

/* `front` is what the program was parsed with: from exercise_front(), and with its entry. The search and its result
 * live in the arena, and the rest must live as long. It starts checks, so the checker can serve no other meanwhile. */
RepairSearch *repair_start(Arena *arena, const Exercise *exercise, Checker *checker, const Source *source,
                           FrontOptions front, int most_edits);

/* Works for about so many seconds, which may be INFINITY. True once it is over. Ctrl-C ends it early. */
bool repair_continue(RepairSearch *search, double seconds);

/* NULL if none was found, or the program is right, or in C. */
const Repaired *repair_found(const RepairSearch *search);

/* Whether the program has proved right as it is. */
bool repair_is_needless(const RepairSearch *search);

#endif
