#include <karel.h>

void karel_main(void)
{
    while (!karel_wall_ahead()) {
        karel_step();
    }
    karel_put_mark();
}
