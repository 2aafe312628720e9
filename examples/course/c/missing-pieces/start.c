#include <karel.h>

void karel_main(void)
{
    /* Three pieces are missing. */
    karel_step()
    karel_pick_mark();
    karel_step;
    karel_put_mark();
