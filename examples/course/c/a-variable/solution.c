#include <karel.h>

void karel_main(void)
{
    bool found = karel_on_mark();
    while (!karel_wall_ahead()) {
        karel_step();
    }
    if (found) {
        karel_put_mark();
    }
}
