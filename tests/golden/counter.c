/* counter.karel, translated by karelc. Build: cc counter.c $(pkg-config --cflags --libs karel) */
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
    karel_while (karel_on_mark()) {         /* DOKUD JE ZNACKA   ; 1 + 1 is 0, and carries */
        karel_pick_mark();                  /* ZVEDNI              */
        karel_step();                       /* KROK                */
    }
    karel_put_mark();                       /* POLOZ               */
}

static void zpatky(void)                    /* PRIKAZ ZPATKY  */
{
    karel_hurry();                          /* RYCHLE         */
    karel_call(celem_vzad);                 /* CELEM-VZAD     */
    karel_while (!karel_wall_ahead()) {     /* DOKUD NENI ZED */
        karel_step();                       /* KROK           */
    }
    karel_call(celem_vzad);                 /* CELEM-VZAD     */
    karel_slow_down();                      /* POMALU         */
}

void karel_main(void)
{
    karel_repeat (21) {                     /* OPAKUJ 21    */
        karel_call(pricti_jedna);           /* PRICTI-JEDNA */
        karel_call(zpatky);                 /* ZPATKY       */
    }
}

static const char *const karel_world[] = {
    "title: Dvojkové počítadlo\n",
    "home: 6,1\n",
    ".....<\n",
    0,
};
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_KAREL, .memory = 14, .world = karel_world};
