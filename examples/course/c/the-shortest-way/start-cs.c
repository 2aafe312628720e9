#include <karel.h>

#define SIDE 16

/* Čtyři směry: 0 je východ, 1 sever, 2 západ a 3 jih. */
const int dx[4] = {1, 0, -1, 0};
const int dy[4] = {0, 1, 0, -1};

/* políčka, kam Karel může dojít */
bool is_free[SIDE][SIDE];

/* 0, 0, dokud se značka nenajde */
int mark_x = 0, mark_y = 0;

/* kde Karel je a kam se dívá */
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

/* Projde všechna dostupná políčka a vrátí se. */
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

    /* Spočítej, jak daleko je každé políčko od značky. */

    /* Jdi ke značce, vždy na bližší políčko. */
}
