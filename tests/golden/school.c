/* school.karel, translated by karelc. Build: cc school.c $(pkg-config --cflags --libs karel) */
#include <karel.h>

/* Karel as Czech classrooms write it: */
/* with accents, and with AŽ. */

static void az_ke_zdi(void)                 /* PŘÍKAZ AŽ KE ZDI */
{
    karel_forever () {                      /* OPAKUJ           */
        karel_step();                       /* KROK             */
        if (karel_wall_ahead())             /* AŽ JE ZEĎ        */
            break;
    }
}

void karel_main(void)
{
    karel_forever () {                      /* OPAKUJ        */
        karel_call(az_ke_zdi);              /* AŽ KE ZDI     */
        karel_repeat (3) {                  /* OPAKUJ 3-KRÁT */
            karel_put_mark();               /* POLOŽ         */
        }
        karel_turn_left();                  /* VLEVO VBOK    */
        if (karel_at_home())                /* AŽ JE DOMOV   */
            break;
    }
}

const struct karel_about karel_about = {.language = KAREL_LANGUAGE_KAREL, .memory = 7};
