#include <karel.h>

void karel_main(void)
{
    /* Change this loop. */
    for (int i = 0; i < 3; i++) {
        karel_step();
    }
}
