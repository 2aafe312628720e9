#include <karel.h>
#include <stdio.h>

void karel_main(void)
{
    int count = 0;

    /* Walk to the wall, and count the marks that you pick up. */

    printf("%d\n", count);
}
