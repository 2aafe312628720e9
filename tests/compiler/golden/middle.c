/* middle.karel, translated by karelc. To run it: karelc middle.c */
#include <karel.h>

/* Finds the middle without counting: */
/* two steps in for each call, */
/* and one back for each return. */

static void celem_vzad(void)                /* PRIKAZ CELEM-VZAD */
{
    karel_turn_left();                      /* VLEVO-VBOK        */
    karel_turn_left();                      /* VLEVO-VBOK        */
}

static void do_poloviny(void)               /* PRIKAZ DO-POLOVINY */
{
    if (karel_wall_ahead()) {               /* KDYZ JE ZED        */
        celem_vzad();                       /* CELEM-VZAD         */
    } else {                                /* KONEC JINAK        */
        karel_step();                       /* KROK               */
        if (!karel_wall_ahead()) {          /* KDYZ NENI ZED      */
            karel_step();                   /* KROK               */
        }
        do_poloviny();                      /* DO-POLOVINY        */
        karel_step();                       /* KROK               */
    }
}

void karel_main(void)
{
    do_poloviny();                          /* DO-POLOVINY */
    karel_put_mark();                       /* POLOZ       */
    karel_turn_left();                      /* VLEVO-VBOK  */
    karel_turn_left();                      /* VLEVO-VBOK  */
    karel_turn_left();                      /* VLEVO-VBOK  */
    do_poloviny();                          /* DO-POLOVINY */
    karel_put_mark();                       /* POLOZ       */
}

/* For karelc: the language and the size of the original, and the world to run in. */
static const char *const karel_world[] = {
    "title: Střed\n",
    ".........\n",
    ".........\n",
    ".........\n",
    ".........\n",
    ".........\n",
    ".........\n",
    ">........\n",
    0,
};
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_KAREL, .memory = 16, .world = karel_world};
