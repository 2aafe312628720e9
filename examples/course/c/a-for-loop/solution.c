#include <karel.h>

void karel_main(void)
{
    for (int i = 0; i < 7; i++) {
        karel_step();
        karel_put_mark();
    }
}
