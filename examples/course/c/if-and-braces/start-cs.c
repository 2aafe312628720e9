#include <karel.h>

void karel_main(void)
{
    karel_step();
    /* Tady se zeptej, jestli je tu značka. */
}
