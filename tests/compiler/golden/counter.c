/* counter.karel, translated by karelc. To run it: karelc counter.c */
#include <karel.h>

/* Counts to 21 in binary. A mark is a one, */
/* and the lowest digit is on the right. */

static void celem_vzad(void)                /* PRIKAZ CELEM-VZAD */
{
    karel_turn_left();                      /* VLEVO-VBOK        */
    karel_turn_left();                      /* VLEVO-VBOK        */
}

static void pricti_jedna(void)              /* PRIKAZ PRICTI-JEDNA */
{
    while (karel_on_mark()) {               /* DOKUD JE ZNACKA   ; 1 + 1 is 0, and carries */
        karel_pick_mark();                  /* ZVEDNI              */
        karel_step();                       /* KROK                */
    }
    karel_put_mark();                       /* POLOZ               */
}

static void zpatky(void)                    /* PRIKAZ ZPATKY  */
{
    karel_hurry();                          /* RYCHLE         */
    celem_vzad();                           /* CELEM-VZAD     */
    while (!karel_wall_ahead()) {           /* DOKUD NENI ZED */
        karel_step();                       /* KROK           */
    }
    celem_vzad();                           /* CELEM-VZAD     */
    karel_slow_down();                      /* POMALU         */
}

void karel_main(void)
{
    for (int i = 0; i < 21; i++) {          /* OPAKUJ 21    */
        pricti_jedna();                     /* PRICTI-JEDNA */
        zpatky();                           /* ZPATKY       */
    }
}

/* For karelc: the language and the size of the original, and the world to run in. */
static const char *const karel_world[] = {
    "title: Dvojkové počítadlo\n",
    "home: 6,1\n",
    ".....<\n",
    0,
};
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_KAREL, .memory = 14, .world = karel_world};
