#include <karel.h>

/* Namaluj vlastní obrázek: každý # je značka. */
const char *obrazek[5] = {
    ".#...#.", // 0
    "..###..", // 1
    ".#.#.#.", // 2
    "#######", // 3
    "#.#.#.#", // 4
};

void otoc(int kolikrat)
{
    for (int i = 0; i < kolikrat; i++) {
        karel_turn_left();
    }
}

void karel_main(void)
{
    for (int y = 4; y >= 0; y--) {
        for (int x = 0; x < 7; x++) {
            if (obrazek[y][x] == '#') {
                karel_put_mark();
            }
            karel_step();
        }
        otoc(2);
        while (!karel_wall_ahead()) {
            karel_step();
        }
        otoc(3);
        karel_step();
        otoc(3);
    }
}
