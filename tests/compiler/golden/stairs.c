/* stairs.karel, translated by karelc. To run it: karelc stairs.c */
#include <karel.h>

/* Climbs the stairs, and */
/* leaves a mark on each. */

static void vpravo(void)                    /* PRIKAZ VPRAVO */
{
    for (int i = 0; i < 3; i++) {           /* OPAKUJ 3      */
        karel_turn_left();                  /* VLEVO-VBOK    */
    }
}

static void schod(void)                     /* PRIKAZ SCHOD */
{
    karel_turn_left();                      /* VLEVO-VBOK   */
    karel_step();                           /* KROK         */
    vpravo();                               /* VPRAVO       */
    karel_step();                           /* KROK         */
    karel_put_mark();                       /* POLOZ        */
}

void karel_main(void)
{
    while (karel_wall_ahead()) {            /* DOKUD JE ZED */
        schod();                            /* SCHOD        */
    }
}

/* For karelc: the language and the size of the original, and the world to run in. */
static const char *const karel_world[] = {
    "title: Schody\n",
    "......\n",
    "....XX\n",
    "...XXX\n",
    "..XXXX\n",
    ">XXXXX\n",
    0,
};
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_KAREL, .memory = 9, .world = karel_world};
