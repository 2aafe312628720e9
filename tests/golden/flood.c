/* flood.karel, translated by karelc. Build: cc flood.c $(pkg-config --cflags --libs karel) */
#include <karel.h>

/* Marks every square that he can reach, */
/* and comes back: a depth-first search. */

static void couvni(void)                    /* PRIKAZ COUVNI */
{
    karel_hurry();                          /* RYCHLE        */
    karel_repeat (2) {                      /* OPAKUJ 2      */
        karel_turn_left();                  /* VLEVO-VBOK    */
    }
    karel_step();                           /* KROK          */
    karel_repeat (2) {                      /* OPAKUJ 2      */
        karel_turn_left();                  /* VLEVO-VBOK    */
    }
    karel_slow_down();                      /* POMALU        */
}

static void zaplav(void)                    /* PRIKAZ ZAPLAV    */
{
    if (!karel_on_mark()) {                 /* KDYZ NENI ZNACKA */
        karel_put_mark();                   /* POLOZ            */
        karel_repeat (4) {                  /* OPAKUJ 4         */
            if (!karel_wall_ahead()) {      /* KDYZ NENI ZED    */
                karel_step();               /* KROK             */
                karel_call(zaplav);         /* ZAPLAV           */
                karel_call(couvni);         /* COUVNI           */
            }
            karel_turn_left();              /* VLEVO-VBOK       */
        }
    }
}

void karel_main(void)
{
    karel_call(zaplav);                     /* ZAPLAV */
}

static const char *const karel_world[] = {
    "title: Povodeň\n",
    "X..XXX..X\n",
    "....X....\n",
    ".........\n",
    "X.......X\n",
    "XX.....XX\n",
    "XXX.^.XXX\n",
    "XXXX.XXXX\n",
    0,
};
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_KAREL, .memory = 15, .world = karel_world};
