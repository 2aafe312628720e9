#include <karel.h>

static void put_marks(int count)
{
    for (int i = 0; i < count; i++) {
        karel_put_mark();
    }
}

void karel_main(void)
{
    int size = 1;
    put_marks(size);
    while (!karel_wall_ahead()) {
        karel_step();
        size = size % 9 + 1;
        put_marks(size);
    }
}
