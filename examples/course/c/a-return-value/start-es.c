#include <karel.h>

int pick_all(void)
{
    int count = 0;
    /* Recoge el montón y cuenta sus marcas. */
    return count;
}

void karel_main(void)
{
    int steps = pick_all();
    /* Da esos pasos y sigue desde allí. */
}
