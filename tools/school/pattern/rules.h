/* What a pattern's file says, once it has been read. */
#ifndef PATTERN_RULES_H
#define PATTERN_RULES_H

#include "runtime/base/base.h"
#include "tools/school/pattern/pattern.h"

typedef enum { AXIS_COLUMNS, AXIS_ROWS, AXIS_COUNT } Axis;

/* Letters are numbered from 1, and '?' comes after them. As 'x' is a wall, its number is free for a square that stays
 * as the grid has it, and is ignored. */
enum { NO_LETTER, IGNORED_SQUARE = 'x' - 'a' + 1, QUESTION_MARK = 'z' - 'a' + 2, LETTER_COUNT };

/* The simplest first: empty, marks, lights, wall. */
typedef struct {
    karel_square items[MOST_CAPACITY + 4];
    int count;
} Squares;

typedef struct {
    enum { LETTER_UNKNOWN, LETTER_ANY_OF, LETTER_TOWER, LETTER_MAZE } kind;
    Squares squares; /* of a tower, the lower and then the upper */
    bool ignored, in_grid;
    Span where;
} Letter;

typedef struct {
    int least, most;
    bool shared; /* by several parts, and so chosen once for the whole world */
    Span counts;
} Repeat;

/* Columns or rows that repeat. */
typedef struct {
    int repeat;
    int from, to;
    enum { SLANT_NONE, SLANT_RISING, SLANT_FALLING } slant; /* the rows of stairs count as rising */
    Span where;
} Part;

/* A way for the robot to start. */
typedef struct {
    Point point; /* in the grid; or with x 0, any square of the letter */
    int letter;  /* NO_LETTER for anywhere */
    Heading headings[HEADING_COUNT];
    int heading_count;
} Start;

typedef struct {
    Squares squares;
    int letter; /* NO_LETTER for anywhere */
} One;

typedef ARRAY(Part) Parts;

struct Pattern {
    World *grid;
    unsigned char *grid_letters;
    Letter letters[LETTER_COUNT];
    ARRAY(Repeat) repeats;
    Parts parts[AXIS_COUNT]; /* from the left or the bottom, and each before those inside it */
    ARRAY(Start) starts;
    ARRAY(One) ones;
    int smallest[AXIS_COUNT], largest[AXIS_COUNT];
    int most_marks; /* or INT_MAX */
    bool turns, has_home, has_lights, has_maze, ignores;
};

static inline int grid_size(const Pattern *pattern, Axis axis)
{
    return axis == AXIS_COLUMNS ? pattern->grid->width : pattern->grid->height;
}

#endif
