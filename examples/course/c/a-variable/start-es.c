#include <karel.h>

void karel_main(void)
{
    /* Recuerda aquí si hay una marca. */

    while (!karel_wall_ahead()) {
        karel_step();
    }

    /* Usa aquí lo que guardaste. */
}
