#include <karel.h>

void karel_main(void)
{
    /* Lleva la marca una casilla más allá. */
    karel_step()
    karel_pick_mark();
    karel_step;
    karel_put_mark();
