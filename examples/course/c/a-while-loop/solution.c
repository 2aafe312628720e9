#include <karel.h>

void karel_main(void)
{
    while (!karel_wall_ahead()) {
        karel_step();
        if (!karel_on_mark()) {
            karel_put_mark();
        }
    }
}
