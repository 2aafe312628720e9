#include <karel.h>

void karel_main(void)
{
    /* Faltan tres piezas. */
    karel_step()
    karel_pick_mark();
    karel_step;
    karel_put_mark();
