#include <karel.h>

static int pick_all(void)
{
    int count = 0;
    while (karel_on_mark()) {
        karel_pick_mark();
        count++;
    }
    return count;
}

static void go(int steps)
{
    for (int i = 0; i < steps && !karel_wall_ahead(); i++) {
        karel_step();
    }
}

void karel_main(void)
{
    while (karel_on_mark()) {
        go(pick_all());
    }
}
