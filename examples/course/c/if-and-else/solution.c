#include <karel.h>

void karel_main(void)
{
    if (karel_wall_ahead()) {
        karel_turn_left();
        karel_step();
    } else {
        karel_step();
    }
    karel_put_mark();
}
