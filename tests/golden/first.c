/* first.karel, translated by karelc. Build: cc first.c $(pkg-config --cflags --libs karel) */
#include <karel.h>

void karel_main(void)
{
    karel_while (!karel_wall_ahead()) {     /* DOKUD NENI ZED */
        karel_put_mark();                   /* POLOZ          */
        karel_step();                       /* KROK           */
    }
    karel_turn_left();                      /* VLEVO-VBOK     */
}

const struct karel_about karel_about = {.language = KAREL_LANGUAGE_KAREL, .memory = 4};
