/* chessboard.karel, translated by karelc. Build: cc chessboard.c $(pkg-config --cflags --libs karel) */
#include <karel.h>

/* Lays a chessboard in any empty room. */

static void vpravo_vbok(void)               /* PRIKAZ VPRAVO-VBOK */
{
    karel_repeat (3) {                      /* OPAKUJ 3           */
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
    karel_call(dalsi_pole);                 /* DALSI-POLE        */
}

void karel_main(void)
{
    karel_put_mark();                       /* POLOZ          */
    karel_forever () {                      /* OPAKUJ         */
        karel_while (!karel_wall_ahead()) { /* DOKUD NENI ZED */
            karel_call(dalsi_pole);         /* DALSI-POLE     */
        }
        if (karel_facing_east()) {          /* KDYZ JE VYCHOD */
            karel_turn_left();              /* VLEVO-VBOK     */
            karel_call(dalsi_rada);         /* DALSI-RADA     */
            karel_turn_left();              /* VLEVO-VBOK     */
        } else {                            /* KONEC JINAK    */
            karel_call(vpravo_vbok);        /* VPRAVO-VBOK    */
            karel_call(dalsi_rada);         /* DALSI-RADA     */
            karel_call(vpravo_vbok);        /* VPRAVO-VBOK    */
        }
    }
}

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
