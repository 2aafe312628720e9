#include <karel.h>
#include <stdio.h>

void karel_main(void)
{
    int steps = 0;
    while (!karel_wall_ahead()) {
        karel_step();
        steps++;
    }
    printf("%d\n", steps);
}
