#include <karel.h>

int pick_all(void)
{
    int count = 0;
    /* Pick up the pile, and count its marks. */
    return count;
}

void karel_main(void)
{
    int steps = pick_all();
    /* Take so many steps, and go on from there. */
}
