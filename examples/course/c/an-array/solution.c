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

static void put_marks(int count)
{
    for (int i = 0; i < count; i++) {
        karel_put_mark();
    }
}

void karel_main(void)
{
    int piles[50];
    int length = 1;
    piles[0] = pick_all();
    while (!karel_wall_ahead()) {
        karel_step();
        piles[length++] = pick_all();
    }
    karel_turn_left();
    karel_turn_left();
    put_marks(piles[0]);
    for (int i = 1; i < length; i++) {
        karel_step();
        put_marks(piles[i]);
    }
}
