#include <karel.h>

void karel_main(void)
{
    /* Tady si zapamatuj, jestli tu je značka. */

    while (!karel_wall_ahead()) {
        karel_step();
    }

    /* Tady použij, co je v proměnné. */
}
