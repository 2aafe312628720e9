#include <karel.h>

void turn_right(void)
{
    /* Turn left three times. */
}

void karel_main(void)
{
    karel_turn_left();
    karel_step();
    turn_right();
}
