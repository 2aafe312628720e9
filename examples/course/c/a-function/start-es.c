#include <karel.h>

void turn_right(void)
{
    /* Gira tres veces a la izquierda. */
}

void karel_main(void)
{
    karel_turn_left();
    karel_step();
    turn_right();
}
