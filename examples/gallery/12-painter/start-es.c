#include <karel.h>

/* Pinta tu propio dibujo: cada # es una marca. */
const char *dibujo[5] = {
    ".#...#.", // 0
    "..###..", // 1
    ".#.#.#.", // 2
    "#######", // 3
    "#.#.#.#", // 4
};

void gira(int veces)
{
    for (int i = 0; i < veces; i++) {
        karel_turn_left();
    }
}

void karel_main(void)
{
    for (int y = 4; y >= 0; y--) {
        for (int x = 0; x < 7; x++) {
            if (dibujo[y][x] == '#') {
                karel_put_mark();
            }
            karel_step();
        }
        gira(2);
        while (!karel_wall_ahead()) {
            karel_step();
        }
        gira(3);
        karel_step();
        gira(3);
    }
}
