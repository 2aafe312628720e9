#include <karel.h>

void karel_main(void)
{
    /* Cambia este ciclo. */
    for (int i = 0; i < 3; i++) {
        karel_step();
    }
}
