/* Grows a maze from the robot's square. A square next to exactly one open square may be opened or left a wall; one next
 * to more would close a loop. Each square is decided once, so every maze without loops comes of exactly one row of
 * choices. The newest neighbours are taken first, which makes the passages long. */
#include "compiler/pattern/builder.h"

#include <string.h>

enum { UNSEEN, REACHED, WALLED };

static bool is_maze(const Builder *builder, int index)
{
    return builder_letter(builder, index)->kind == LETTER_MAZE;
}

/* The order of the neighbours differs from square to square, or every maze would be a spiral. */
static void reach(Builder *builder, Point point)
{
    builder->spare[builder_index(builder, point)] = REACHED;
    uint64_t order = scramble((uint64_t)point.x << 32 | (uint64_t)point.y);
    for (int i = 0; i < HEADING_COUNT; i++) {
        Point next = point_ahead(point, heading_turned((Heading)(order % HEADING_COUNT), order >> 63 ? i : -i));
        int index = builder_index(builder, next);
        if (!world_contains(&builder->world, next) || builder->spare[index] != UNSEEN)
            continue;
        if (is_maze(builder, index))
            ARRAY_PUSH(builder->arena, builder->places, next);
        else if (builder->world.squares[index] != KAREL_WALL)
            ARRAY_PUSH(builder->arena, builder->drawn_places, next);
    }
}

static int reached_neighbours(const Builder *builder, Point point, bool only_maze)
{
    int count = 0;
    for (Heading heading = 0; heading < HEADING_COUNT; heading++) {
        Point next = point_ahead(point, heading);
        int index = builder_index(builder, next);
        count += world_contains(&builder->world, next) && builder->spare[index] == REACHED &&
                 (!only_maze || is_maze(builder, index));
    }
    return count;
}

static bool build_walls(Builder *builder)
{
    karel_square *squares = builder->world.squares;
    for (int i = 0; i < builder_area(builder); i++)
        if (builder->spare[i] != REACHED && squares[i] != KAREL_WALL) {
            if (!is_maze(builder, i))
                return false;
            squares[i] = KAREL_WALL;
        }
    return true;
}

/* Open squares that the grid draws are reached as soon as the maze touches them, so that it does not come twice. */
bool maze_grow(Builder *builder)
{
    memset(builder->spare, UNSEEN, (size_t)builder_area(builder));
    builder->places.count = builder->drawn_places.count = 0;
    reach(builder, builder->world.robot);
    while (builder->drawn_places.count + builder->places.count > 0) {
        bool drawn = builder->drawn_places.count > 0;
        Points *waiting = drawn ? &builder->drawn_places : &builder->places;
        Point point = waiting->items[--waiting->count];
        unsigned char *state = &builder->spare[builder_index(builder, point)];
        if (*state != UNSEEN)
            continue;
        bool closes_loop = reached_neighbours(builder, point, false) > 1;
        if (drawn && closes_loop && reached_neighbours(builder, point, true) > 0)
            return false;
        if (!drawn && (closes_loop || choose(&builder->chooser, CHOICE_WALL, 0, point, 2)))
            *state = WALLED;
        else
            reach(builder, point);
    }
    return build_walls(builder);
}
