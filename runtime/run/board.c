#include "runtime/run/board.h"

#include "runtime/base/bounds.h"

#include <string.h>

_Static_assert(MOST_WORLD_SIDE + 2 <= KAREL_ROW && (MOST_WORLD_SIDE + 2) * KAREL_ROW <= KAREL_BOARD,
               "the largest world fits");

const struct karel_way karel_ways[HEADING_COUNT] = {
    {KAREL_EAST, &karel_ways[HEADING_NORTH], &karel_ways[HEADING_SOUTH]},
    {KAREL_NORTH, &karel_ways[HEADING_WEST], &karel_ways[HEADING_EAST]},
    {KAREL_WEST, &karel_ways[HEADING_SOUTH], &karel_ways[HEADING_NORTH]},
    {KAREL_SOUTH, &karel_ways[HEADING_EAST], &karel_ways[HEADING_WEST]},
};

/* The squares, then a board of distances for each heading. Only the rows in use are ever paged in. */
static karel_square board[(1 + HEADING_COUNT) * KAREL_BOARD];
static int width, height;
static bool walks_measured;

static karel_square *square_at(int x, int y)
{
    return &board[y * KAREL_ROW + x];
}

void board_load(const World *world)
{
    width = world->width;
    height = world->height;
    walks_measured = false;
    for (int y = 0; y <= height + 1; y++)
        memset(square_at(0, y), KAREL_WALL, (size_t)width + 2);
    board_restore(world->squares);
    karel_now.at = square_at(world->robot.x, world->robot.y);
    karel_now.way = &karel_ways[world->heading];
    karel_now.home = square_at(world->home.x, world->home.y);
    karel_now.capacity = world->capacity;
}

void board_store(World *world)
{
    board_save(world->squares);
    world->robot = (Point){(int)((karel_now.at - board) % KAREL_ROW), (int)((karel_now.at - board) / KAREL_ROW)};
    world->heading = (Heading)(karel_now.way - karel_ways);
}

size_t board_size(void)
{
    return (size_t)width * (size_t)height;
}

void board_save(karel_square *squares)
{
    for (int y = 1; y <= height; y++, squares += width)
        memcpy(squares, square_at(1, y), (size_t)width);
}

void board_restore(const karel_square *squares)
{
    for (int y = 1; y <= height; y++, squares += width)
        memcpy(square_at(1, y), squares, (size_t)width);
}

bool board_equals(const karel_square *squares, int *row)
{
    for (int i = 0; i < 2 * height; i++) {
        int y = *row + (i % 2 ? -(i + 1) / 2 : i / 2);
        if (y >= 0 && y < height && memcmp(&squares[y * width], square_at(1, y + 1), (size_t)width) != 0) {
            *row = y;
            return false;
        }
    }
    return true;
}

static void measure_walk(karel_square *square, Heading heading)
{
    const karel_square *next = square + karel_ways[heading].ahead;
    int steps = *next == KAREL_WALL ? 0 : next[KAREL_WALKS(heading)] + 1;
    square[KAREL_WALKS(heading)] = (karel_square)(steps < KAREL_LONGEST_WALK ? steps : KAREL_LONGEST_WALK);
}

void board_measure_walks(void)
{
    for (int y = 1; y <= height && !walks_measured; y++)
        for (int x = 1; x <= width; x++) {
            measure_walk(square_at(x, y), HEADING_WEST);
            measure_walk(square_at(x, y), HEADING_SOUTH);
            measure_walk(square_at(width + 1 - x, height + 1 - y), HEADING_EAST);
            measure_walk(square_at(width + 1 - x, height + 1 - y), HEADING_NORTH);
        }
    walks_measured = true;
}
