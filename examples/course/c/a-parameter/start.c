#include <karel.h>

void put_marks(int count)
{
    /* Put down count marks. */
}

void karel_main(void)
{
    put_marks(1);
}
