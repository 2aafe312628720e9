#include <karel.h>

int pick_all(void)
{
    int count = 0;
    while (karel_on_mark()) {
        karel_pick_mark();
        count++;
    }
    return count;
}

void put_marks(int count)
{
    for (int i = 0; i < count; i++) {
        karel_put_mark();
    }
}

void karel_main(void)
{
    int piles[50];
    int length = 0;

    /* Tam: seber hromádky a každou si zapamatuj. */

    /* Zpátky: polož je. */
}
