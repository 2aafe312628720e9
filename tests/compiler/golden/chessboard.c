/* chessboard.karel, translated by karelc. To run it: karelc chessboard.c */
#include <karel.h>

/* Lays a chessboard in any empty room. */

static void vpravo_vbok(void)               /* PRIKAZ VPRAVO-VBOK */
{
    for (int i = 0; i < 3; i++) {           /* OPAKUJ 3           */
        karel_turn_left();                  /* VLEVO-VBOK         */
    }
}

/* Steps on, and marks the new square */
/* unless the old one has a mark. */
static void dalsi_pole(void)                /* PRIKAZ DALSI-POLE */
{
    if (karel_on_mark()) {                  /* KDYZ JE ZNACKA    */
        karel_step();                       /* KROK              */
    } else {                                /* KONEC JINAK       */
        karel_step();                       /* KROK              */
        karel_put_mark();                   /* POLOZ             */
    }
}

static void dalsi_rada(void)                /* PRIKAZ DALSI-RADA */
{
    if (karel_wall_ahead()) {               /* KDYZ JE ZED       */
        karel_stop();                       /* STOP              */
    }
    dalsi_pole();                           /* DALSI-POLE        */
}

void karel_main(void)
{
    karel_put_mark();                       /* POLOZ          */
    while (true) {                          /* OPAKUJ         */
        while (!karel_wall_ahead()) {       /* DOKUD NENI ZED */
            dalsi_pole();                   /* DALSI-POLE     */
        }
        if (karel_facing_east()) {          /* KDYZ JE VYCHOD */
            karel_turn_left();              /* VLEVO-VBOK     */
            dalsi_rada();                   /* DALSI-RADA     */
            karel_turn_left();              /* VLEVO-VBOK     */
        } else {                            /* KONEC JINAK    */
            vpravo_vbok();                  /* VPRAVO-VBOK    */
            dalsi_rada();                   /* DALSI-RADA     */
            vpravo_vbok();                  /* VPRAVO-VBOK    */
        }
    }
}

/* For karelc: the language and the size of the original, and the world to run in. */
static const char *const karel_world[] = {
    "title: Šachovnice\n",
    "........\n",
    "........\n",
    "........\n",
    "........\n",
    "........\n",
    "........\n",
    "........\n",
    ">.......\n",
    0,
};
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_KAREL, .memory = 20, .world = karel_world};
