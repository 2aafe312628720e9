#include <karel.h>

void karel_main(void)
{
    /* Chybí tři dílky. */
    karel_step()
    karel_pick_mark();
    karel_step;
    karel_put_mark();
