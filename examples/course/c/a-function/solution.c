#include <karel.h>

void turn_right(void)
{
    for (int i = 0; i < 3; i++) {
        karel_turn_left();
    }
}

void karel_main(void)
{
    karel_turn_left();
    karel_step();
    turn_right();
    karel_step();
    karel_step();
    turn_right();
    karel_step();
    karel_put_mark();
}
