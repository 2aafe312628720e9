#include <karel.h>

void put_marks(int count)
{
    /* Polož tolik značek, kolik je v count. */
}

void karel_main(void)
{
    put_marks(1);
}
