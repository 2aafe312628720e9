#include <karel.h>

/* Změň výšky a postav si vlastní město. */
int vysky[6] = {2, 4, 1, 3, 4, 2};

void vez(int vyska)
{
    karel_turn_left();
    for (int i = 0; i < vyska; i++) {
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
        vez(vysky[i]);
        karel_step();
    }
}
