#include <karel.h>

void turn_right(void)
{
    /* Otoč se třikrát vlevo. */
}

void karel_main(void)
{
    karel_turn_left();
    karel_step();
    turn_right();
}
