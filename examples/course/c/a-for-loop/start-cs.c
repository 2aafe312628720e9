#include <karel.h>

void karel_main(void)
{
    /* Uprav tenhle cyklus. */
    for (int i = 0; i < 3; i++) {
        karel_step();
    }
}
