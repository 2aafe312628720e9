#include <karel.h>

void karel_main(void)
{
    karel_step();
    karel_step();
    karel_turn_left();
    karel_step();
    karel_put_mark();
}
