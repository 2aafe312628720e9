#include <karel.h>

void karel_main(void)
{
    /* Carry the mark one square further. */
    karel_step()
    karel_pick_mark();
    karel_step;
    karel_put_mark();
