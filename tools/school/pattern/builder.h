/* Makes a world of a pattern from a chooser's answers: its columns and rows (stretch.c), its maze (maze.c), and the
 * rest (builder.c). */
#ifndef PATTERN_BUILDER_H
#define PATTERN_BUILDER_H

#include "tools/school/pattern/chooser.h"
#include "tools/school/pattern/rules.h"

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
typedef ARRAY(Point) Points;

typedef struct {
    const Pattern *pattern;
    Arena *arena;
    Chooser chooser;
    bool notes_copies;

    /* What was built last. */
    World world;
    unsigned char *letters; /* of its squares. They are turned with them only if some are ignored */
    Copies copies;          /* all of them only if it is told to note them */

    Line *lines[AXIS_COUNT];
    int line_count[AXIS_COUNT];
    int *shared_counts, *shared_choices; /* by repeat */
    Points places, drawn_places;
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

/* Chooses the counts, and fills the world with the grid's squares and letters. */
void stretch_grid(Builder *builder);

/* Where a square of the grid has its first copy, or the square that takes its place. */
Point stretch_point(const Builder *builder, Point of_grid);

/* False if it leaves an open square out of the robot's reach, or closes a loop. */
bool maze_grow(Builder *builder);

#endif
