#include <karel.h>
#include <stdio.h>

void karel_main(void)
{
    int count = 0;

    /* Camina hasta la pared y cuenta las marcas que recojas. */

    printf("%d\n", count);
}
