#include <karel.h>

/* Change the heights, and build your own city. */
int heights[6] = {2, 4, 1, 3, 4, 2};

void tower(int height)
{
    karel_turn_left();
    for (int i = 0; i < height; i++) {
        karel_put_mark();
        karel_step();
    }
    karel_turn_left();
    karel_turn_left();
    while (!karel_wall_ahead()) {
        karel_step();
    }
    karel_turn_left();
}

void karel_main(void)
{
    for (int i = 0; i < 6; i++) {
        tower(heights[i]);
        karel_step();
    }
}
