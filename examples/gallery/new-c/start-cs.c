#include <karel.h>

void karel_main(void)
{
    karel_step();
}
