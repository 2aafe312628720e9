/* flood.karel, translated by karelc. To run it: karelc flood.c */
#include <karel.h>

/* Marks every square that he can reach, */
/* and comes back: a depth-first search. */

static void couvni(void)                    /* PRIKAZ COUVNI */
{
    karel_hurry();                          /* RYCHLE        */
    for (int i = 0; i < 2; i++) {           /* OPAKUJ 2      */
        karel_turn_left();                  /* VLEVO-VBOK    */
    }
    karel_step();                           /* KROK          */
    for (int i = 0; i < 2; i++) {           /* OPAKUJ 2      */
        karel_turn_left();                  /* VLEVO-VBOK    */
    }
    karel_slow_down();                      /* POMALU        */
}

static void zaplav(void)                    /* PRIKAZ ZAPLAV    */
{
    if (!karel_on_mark()) {                 /* KDYZ NENI ZNACKA */
        karel_put_mark();                   /* POLOZ            */
        for (int i = 0; i < 4; i++) {       /* OPAKUJ 4         */
            if (!karel_wall_ahead()) {      /* KDYZ NENI ZED    */
                karel_step();               /* KROK             */
                zaplav();                   /* ZAPLAV           */
                couvni();                   /* COUVNI           */
            }
            karel_turn_left();              /* VLEVO-VBOK       */
        }
    }
}

void karel_main(void)
{
    zaplav();                               /* ZAPLAV */
}

/* For karelc: the language and the size of the original, and the world to run in. */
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
