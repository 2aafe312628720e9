#include <karel.h>
#include <stdio.h>

void karel_main(void)
{
    int count = 0;

    /* Dojdi ke zdi a počítej značky, které zvedneš. */

    printf("%d\n", count);
}
