#include <karel.h>

void karel_main(void)
{
    /* Choose the way here. */

    karel_put_mark();
}
