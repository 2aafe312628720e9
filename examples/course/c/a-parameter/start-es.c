#include <karel.h>

void put_marks(int count)
{
    /* Pon tantas marcas como diga count. */
}

void karel_main(void)
{
    put_marks(1);
}
