#include <karel.h>

void karel_main(void)
{
    karel_step();
    /* Ask here whether there is a mark. */
}
