#include "runtime/run/board.h"

#include <stdlib.h>

_Static_assert(MOST_WORLD_SIDE + 2 <= KAREL_ROW && (MOST_WORLD_SIDE + 2) * KAREL_ROW <= KAREL_BOARD,
               "the largest world fits");

static karel_square *square_at(const Board *board, int x, int y)
{
    return &board->squares[y * KAREL_ROW + x];
}

Board board_new(Arena *arena)
{
    return (Board){.squares = arena_adopt(arena, malloc((1 + HEADING_COUNT) * KAREL_BOARD))};
}

void board_load(Board *board, const World *world)
{
    *board = (Board){board->squares, world->width, world->height, false};
    memset(square_at(board, 1, 0), KAREL_WALL, (size_t)world->width);
    memset(square_at(board, 1, world->height + 1), KAREL_WALL, (size_t)world->width);
    for (int y = 1; y <= world->height; y++)
        *square_at(board, 0, y) = *square_at(board, world->width + 1, y) = KAREL_WALL;
    board_restore(board, world->squares);
}

karel_square *board_at(const Board *board, Point point)
{
    return square_at(board, point.x, point.y);
}

Point board_point(const Board *board, const karel_square *square)
{
    int index = (int)(square - board->squares);
    return (Point){index % KAREL_ROW, index / KAREL_ROW};
}

size_t board_size(const Board *board)
{
    return (size_t)board->width * (size_t)board->height;
}

void board_save(const Board *board, karel_square *squares)
{
    for (int y = 1; y <= board->height; y++, squares += board->width)
        memcpy(squares, square_at(board, 1, y), (size_t)board->width);
}

void board_restore(const Board *board, const karel_square *squares)
{
    for (int y = 1; y <= board->height; y++, squares += board->width)
        memcpy(square_at(board, 1, y), squares, (size_t)board->width);
}

bool board_equals(const Board *board, const karel_square *squares, int *row)
{
    for (int i = 0; i < 2 * board->height; i++) {
        int y = *row + (i % 2 ? -(i + 1) / 2 : i / 2);
        if (y >= 0 && y < board->height &&
            memcmp(&squares[y * board->width], square_at(board, 1, y + 1), (size_t)board->width) != 0) {
            *row = y;
            return false;
        }
    }
    return true;
}

/* Rows are measured so many squares at a time, which the compiler makes one instruction of. */
enum { STRETCH = 16 };
_Static_assert(MOST_WORLD_SIDE + STRETCH <= KAREL_ROW, "the last stretch stays in its row");

static karel_square walk_before(karel_square next, karel_square walk)
{
    return (karel_square)(next == KAREL_WALL ? 0 : walk + (walk < KAREL_LONGEST_WALK));
}

static void measure_stretch(karel_square *restrict walks, const karel_square *restrict next_squares,
                            const karel_square *restrict next_walks)
{
    for (int i = 0; i < STRETCH; i++)
        walks[i] = walk_before(next_squares[i], next_walks[i]);
}

static void measure_across(karel_square *row, int width, Heading heading, int ahead)
{
    for (karel_square *square = row; square < row + width; square += STRETCH)
        measure_stretch(square + KAREL_WALKS(heading), square + ahead, square + ahead + KAREL_WALKS(heading));
}

static void measure_along(karel_square *row, int width)
{
    karel_square west = 0;
    karel_square east = 0;
    for (karel_square *left = row, *right = row + width - 1; right >= row; left++, right--) {
        left[KAREL_WALKS(HEADING_WEST)] = west = walk_before(left[KAREL_WEST], west);
        right[KAREL_WALKS(HEADING_EAST)] = east = walk_before(right[KAREL_EAST], east);
    }
}

void board_measure_walks(Board *board)
{
    for (int y = 1; y <= board->height && !board->walks_measured; y++) {
        measure_along(square_at(board, 1, y), board->width);
        measure_across(square_at(board, 1, y), board->width, HEADING_SOUTH, KAREL_SOUTH);
        measure_across(square_at(board, 1, board->height + 1 - y), board->width, HEADING_NORTH, KAREL_NORTH);
    }
    board->walks_measured = true;
}
