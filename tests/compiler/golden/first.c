/* first.karel, translated by karelc. To run it: karelc first.c */
#include <karel.h>

void karel_main(void)
{
    while (!karel_wall_ahead()) {           /* DOKUD NENI ZED */
        karel_put_mark();                   /* POLOZ          */
        karel_step();                       /* KROK           */
    }
    karel_turn_left();                      /* VLEVO-VBOK     */
}

/* For karelc: the language and the size of the original. */
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_KAREL, .memory = 4};
