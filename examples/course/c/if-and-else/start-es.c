#include <karel.h>

void karel_main(void)
{
    /* Elige aquí el camino. */

    karel_put_mark();
}
