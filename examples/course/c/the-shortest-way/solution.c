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

/* from the mark, or -1 */
int distance[SIDE][SIDE];

/* Gives a number to the free neighbours that have none. Returns whether there were any. */
bool spread_from(int column, int row)
{
    bool spread = false;
    for (int way = 0; way < 4; way++) {
        int next_x = column + dx[way];
        int next_y = row + dy[way];
        if (is_free[next_x][next_y] && distance[next_x][next_y] < 0) {
            distance[next_x][next_y] = distance[column][row] + 1;
            spread = true;
        }
    }
    return spread;
}

void measure(void)
{
    for (int i = 0; i < SIDE; i++) {
        for (int j = 0; j < SIDE; j++) {
            distance[i][j] = -1;
        }
    }
    distance[mark_x][mark_y] = 0;
    bool spread = true;
    for (int wave = 0; spread; wave++) {
        spread = false;
        for (int i = 1; i < SIDE - 1; i++) {
            for (int j = 1; j < SIDE - 1; j++) {
                if (distance[i][j] == wave && spread_from(i, j)) {
                    spread = true;
                }
            }
        }
    }
}

void karel_main(void)
{
    explore();
    if (mark_x == 0) {
        return;
    }
    measure();
    while (distance[x][y] > 0) {
        int way = 0;
        while (distance[x + dx[way]][y + dy[way]] != distance[x][y] - 1) {
            way++;
        }
        karel_put_mark();
        move(way);
    }
}
