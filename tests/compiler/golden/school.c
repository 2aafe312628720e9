/* school.karel, translated by karelc. To run it: karelc school.c */
#include <karel.h>

/* Karel as Czech classrooms write it: */
/* with accents, and with AŽ. */

static void az_ke_zdi(void)                 /* PŘÍKAZ AŽ KE ZDI */
{
    do {                                    /* OPAKUJ           */
        karel_step();                       /* KROK             */
    } while (!karel_wall_ahead());          /* AŽ JE ZEĎ        */
}

void karel_main(void)
{
    do {                                    /* OPAKUJ        */
        az_ke_zdi();                        /* AŽ KE ZDI     */
        for (int i = 0; i < 3; i++) {       /* OPAKUJ 3-KRÁT */
            karel_put_mark();               /* POLOŽ         */
        }
        karel_turn_left();                  /* VLEVO VBOK    */
    } while (!karel_at_home());             /* AŽ JE DOMOV   */
}

/* For karelc: the language and the size of the original. */
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_KAREL, .memory = 7};
