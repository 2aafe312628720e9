/* C has what Karel lacks: variables. Run it with: karelc by-hand.c by-hand.txt */
#include <karel.h>
#include <stdio.h>

static int pick_up_all(void)
{
    int count = 0;
    while (karel_on_mark()) {
        karel_pick_mark();
        count++;
    }
    return count;
}

void karel_main(void)
{
    int total = pick_up_all();
    while (!karel_wall_ahead()) {
        karel_step();
        total += pick_up_all();
    }
    printf("Karel found %d marks.\n", total);
}
