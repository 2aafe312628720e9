/* A world of a pattern is the outcome of a row of choices, each a number from 0, the simplest, up. The builder only
 * asks for them, so whatever is answered gives a world of the family. Its chooser answers in one of three ways: from a
 * list, to go through all the worlds; at random, to spread them; or like another world, to shrink that.
 *
 *     a: . 1 2                          the choices 2, 0, 2, 1 are 2 more copies than the least,
 *     repeat: column 1, 1-9 times       and then a square for each: .21
 *     a
 */
#ifndef BUILDER_H
#define BUILDER_H

#include "tools/school/pattern/rules.h"
#include "tools/school/pattern/table.h"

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
    int scarcity;      /* the squares for each mark that `most-marks` allows */
    Table alike;
} Chooser;

/* The caller then fills in `listed`. Choices past its end are 0. */
void chooser_list(Chooser *chooser);
void chooser_randomise(Chooser *chooser, uint64_t seed, int reach, bool longest);

/* It then answers as it is shown, and 0 to the rest. A place with no x is shown by its value. */
void chooser_imitate(Chooser *chooser);
void chooser_show(Chooser *chooser, Choice choice);

/* A column or a row of the world. */
typedef struct {
    const Part *stairs; /* that it lies in, or NULL */
    int step;           /* of those, from the lowest */
    int of_grid;
} Line;

/* Where one copy of a repeated part has come to lie. */
typedef struct {
    int choice; /* that gave the count */
    int number; /* from 0; in stairs, the step */
    Axis axis;
    int from, to;
} Copy;

typedef ARRAY(Copy) Copies;

typedef struct {
    const Pattern *pattern;
    Arena *arena;
    Chooser chooser;
    bool notes_copies, notes_layouts;

    /* What was built last. */
    World world;
    unsigned char *letters; /* of its squares. They are turned with them only if some are ignored */
    Copies copies;          /* all of them only if it is told to note them */

    /* Different counts can give the same columns and rows. If it is told to note them, these hashes show where. */
    uint64_t layout;              /* of the lines so far */
    ARRAY(uint64_t) before_count; /* by choice: of the lines before it, and the copies that were still to come */

    uint64_t *line_hashes[AXIS_COUNT]; /* by the grid's line, from 1: the same for two that can stand for each other */
    uint64_t copies_to_come;
    int lines_hashed[AXIS_COUNT];
    Line *lines[AXIS_COUNT];
    int line_count[AXIS_COUNT];
    int *shared_counts, *shared_choices; /* by repeat */
    bool chooses_squares;
    Point *places;
    int place_count;
    int *waiting, *drawn; /* the stacks of a maze */
    unsigned char *spare; /* a byte for each square */
} Builder;

/* A byte for each square of the pattern's largest world. Only those that are used are ever paged in. */
void *squares_for_largest(Arena *arena, const Pattern *pattern);

Builder *builder_new(Arena *arena, const Pattern *pattern);

/* False if the choices give no world: the robot is in a wall, say. */
bool builder_build(Builder *builder);

static inline int builder_area(const Builder *builder)
{
    return builder->world.width * builder->world.height;
}

static inline const Letter *builder_letter(const Builder *builder, int index)
{
    return &builder->pattern->letters[builder->letters[index]];
}

static inline int builder_index(const Builder *builder, Point point)
{
    return (point.y - 1) * builder->world.width + point.x - 1;
}

#endif
