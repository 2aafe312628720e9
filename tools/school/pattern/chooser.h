/* A world of a pattern is the outcome of a row of choices, each a number from 0, the simplest, up. The builder only
 * asks for them, so whatever is answered gives a world of the family. A chooser answers in one of three ways: from a
 * list, to go through all the worlds; at random, to spread them; or like another world, to shrink that. */
#ifndef PATTERN_CHOOSER_H
#define PATTERN_CHOOSER_H

#include "runtime/world/world.h"
#include "tools/school/pattern/table.h"

/* For an array that is filled again for each world, and so hardly ever grows. */
#define QUICK_PUSH(arena, array, ...)                                                \
    ((array).count < (array).room ? ((array).items[(array).count++] = (__VA_ARGS__)) \
                                  : ARRAY_PUSH(arena, array, __VA_ARGS__))

typedef enum {
    CHOICE_COUNT,  /* of a repeat; these come before all the others */
    CHOICE_SQUARE, /* of a letter, or the height of a tower */
    CHOICE_WALL,   /* whether a square of a maze is one */
    CHOICE_PLACE,  /* which square the robot or a "one" takes */
    CHOICE_START,
    CHOICE_HEADING,
    CHOICE_ONE,
    CHOICE_TURN,
} ChoiceKind;

/* The kind, the rule and the square say what is asked, so that a world of another size can be asked the same. */
typedef struct {
    ChoiceKind kind;
    int rule; /* which repeat or "one" */
    Point at; /* before the world is turned; 0 where it has no x or no y. For a place, this is the answer */
    int value, options;
} Choice;

typedef ARRAY(Choice) Choices;

enum { FULL_REACH = 1024 };

typedef struct {
    enum { CHOOSE_LISTED, CHOOSE_AT_RANDOM, CHOOSE_ALIKE } way;
    Arena *arena;
    Choices made; /* those that had more than one option */

    ARRAY(int) listed;
    uint64_t random;
    int reach;         /* the share of its range that a count may take, out of FULL_REACH */
    bool longest;      /* each count takes all that it may */
    int firsts, lasts; /* in how many of 32 squares a letter is simply its first option, or its last */
    Table alike;
} Chooser;

/* The caller then fills in `listed`. Choices past its end are 0. */
void chooser_list(Chooser *chooser);
void chooser_randomise(Chooser *chooser, uint64_t seed, int reach, bool longest);

/* It then answers as it is shown, and 0 to the rest. A place with no x is shown by its value. */
void chooser_imitate(Chooser *chooser);
void chooser_show(Chooser *chooser, Choice choice);

int choose(Chooser *chooser, ChoiceKind kind, int rule, Point at, int options);

/* The places are in order, row by row from the bottom. Returns the index of one. */
int choose_place(Chooser *chooser, int rule, const Point *places, int count);

#endif
