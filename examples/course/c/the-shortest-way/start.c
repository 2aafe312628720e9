#include <karel.h>

#define SIDE 16

/* The four ways: 0 is east, 1 north, 2 west and 3 south. */
const int dx[4] = {1, 0, -1, 0};
const int dy[4] = {0, 1, 0, -1};

/* the squares that Karel can reach */
bool is_free[SIDE][SIDE];

/* 0, 0 until the mark is found */
int mark_x = 0, mark_y = 0;

/* where Karel is, and his way */
int x = 1, y = 1, heading = 0;

void face(int way)
{
    while (heading != way) {
        karel_turn_left();
        heading = (heading + 1) % 4;
    }
}

void move(int way)
{
    face(way);
    karel_step();
    x += dx[way];
    y += dy[way];
}

/* Visits every square that can be reached, and comes back. */
void explore(void)
{
    is_free[x][y] = true;
    if (karel_on_mark()) {
        mark_x = x;
        mark_y = y;
    }
    for (int way = 0; way < 4; way++) {
        if (!is_free[x + dx[way]][y + dy[way]]) {
            face(way);
            if (!karel_wall_ahead()) {
                move(way);
                explore();
                move((way + 2) % 4);
            }
        }
    }
}

void karel_main(void)
{
    explore();

    /* Work out how far each square is from the mark. */

    /* Walk to the mark, always to a nearer square. */
}
