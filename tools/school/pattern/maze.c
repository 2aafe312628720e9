/* Grows a maze from the robot's square. A square next to exactly one open square may be opened or left a wall; one next
 * to more would close a loop. Each square is decided once, so every maze without loops comes of exactly one row of
 * choices. The newest neighbours are taken first, which makes the passages long. */
#include "tools/school/pattern/builder.h"

#include <string.h>

/* What is known of a square. The lowest bits count its open neighbours. */
enum { NEIGHBOURS = 7, NEXT_TO_MAZE = 8, REACHED = 16 };

static bool is_maze(const Builder *builder, int index)
{
    return builder_letter(builder, index)->kind == LETTER_MAZE;
}

/* The order of the neighbours differs from square to square, or every maze would be a spiral. */
static void reach(Builder *builder, Point point)
{
    const World world = builder->world; /* copies, which no byte written can be taken to change */
    unsigned char *spare = builder->spare;
    int here = builder_index(builder, point);
    spare[here] |= REACHED;
    int sign = is_maze(builder, here) ? NEXT_TO_MAZE : 0;
    uint64_t order = scramble((uint64_t)point.x << 32 | (uint64_t)point.y);
    int turn = order >> 63 ? 1 : -1;
    for (int i = 0; i < HEADING_COUNT; i++) {
        Point next = point_ahead(point, heading_turned((Heading)(order % HEADING_COUNT), i * turn));
        if (!world_contains(&world, next))
            continue;
        int index = (int)(world_at(&world, next) - world.squares);
        int known = spare[index];
        spare[index] = (unsigned char)((known | sign) + 1);
        if (known != 0) /* It is waiting already, or decided. */
            continue;
        if (is_maze(builder, index))
            QUICK_PUSH(builder->arena, builder->places, next);
        else if (world.squares[index] != KAREL_WALL)
            QUICK_PUSH(builder->arena, builder->drawn_places, next);
    }
}

static bool build_walls(Builder *builder)
{
    karel_square *squares = builder->world.squares;
    for (int i = 0; i < builder_area(builder); i++)
        if (!(builder->spare[i] & REACHED) && squares[i] != KAREL_WALL) {
            if (!is_maze(builder, i))
                return false;
            squares[i] = KAREL_WALL;
        }
    return true;
}

/* Open squares that the grid draws are reached as soon as the maze touches them, so that it does not come twice. */
bool maze_grow(Builder *builder)
{
    memset(builder->spare, 0, (size_t)builder_area(builder));
    builder->places.count = builder->drawn_places.count = 0;
    reach(builder, builder->world.robot);
    while (builder->drawn_places.count + builder->places.count > 0) {
        bool drawn = builder->drawn_places.count > 0;
        Points *waiting = drawn ? &builder->drawn_places : &builder->places;
        Point point = waiting->items[--waiting->count];
        int known = builder->spare[builder_index(builder, point)];
        bool closes_loop = (known & NEIGHBOURS) > 1;
        if (drawn && closes_loop && known & NEXT_TO_MAZE)
            return false;
        if (drawn || (!closes_loop && !choose(&builder->chooser, CHOICE_WALL, 0, point, 2)))
            reach(builder, point);
    }
    return build_walls(builder);
}
