#include <karel.h>

void karel_main(void)
{
    /* Tady vyber cestu. */

    karel_put_mark();
}
