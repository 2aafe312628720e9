#include <karel.h>

/* Cambia las alturas y construye tu ciudad. */
int alturas[6] = {2, 4, 1, 3, 4, 2};

void torre(int altura)
{
    karel_turn_left();
    for (int i = 0; i < altura; i++) {
        karel_put_mark();
        karel_step();
    }
    karel_turn_left();
    karel_turn_left();
    while (!karel_wall_ahead()) {
        karel_step();
    }
    karel_turn_left();
}

void karel_main(void)
{
    for (int i = 0; i < 6; i++) {
        torre(alturas[i]);
        karel_step();
    }
}
