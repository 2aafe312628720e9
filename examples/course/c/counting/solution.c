#include <karel.h>

void karel_main(void)
{
    int count = 0;
    while (!karel_wall_ahead()) {
        while (karel_on_mark()) {
            karel_pick_mark();
            count++;
        }
        karel_step();
    }
    for (int i = 0; i < count; i++) {
        karel_put_mark();
    }
}
