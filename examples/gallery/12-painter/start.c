#include <karel.h>

/* Paint your own picture: each # is a mark. */
const char *picture[5] = {
    ".#...#.", // 0
    "..###..", // 1
    ".#.#.#.", // 2
    "#######", // 3
    "#.#.#.#", // 4
};

void turn(int times)
{
    for (int i = 0; i < times; i++) {
        karel_turn_left();
    }
}

void karel_main(void)
{
    for (int y = 4; y >= 0; y--) {
        for (int x = 0; x < 7; x++) {
            if (picture[y][x] == '#') {
                karel_put_mark();
            }
            karel_step();
        }
        turn(2);
        while (!karel_wall_ahead()) {
            karel_step();
        }
        turn(3);
        karel_step();
        turn(3);
    }
}
