#include <karel.h>

void karel_main(void)
{
    /* Remember here whether there is a mark. */

    while (!karel_wall_ahead()) {
        karel_step();
    }

    /* Use here what you remembered. */
}
