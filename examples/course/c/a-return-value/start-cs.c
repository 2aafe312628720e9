#include <karel.h>

int pick_all(void)
{
    int count = 0;
    /* Seber hromádku a spočítej její značky. */
    return count;
}

void karel_main(void)
{
    int steps = pick_all();
    /* Udělej tolik kroků a pokračuj odtamtud. */
}
