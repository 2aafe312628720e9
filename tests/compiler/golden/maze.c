/* maze.karel, translated by karelc. To run it: karelc maze.c */
#include <karel.h>

/* Keeps a hand on the wall */
/* until he finds the mark. */

static void vpravo_vbok(void)               /* PRIKAZ VPRAVO-VBOK */
{
    for (int i = 0; i < 3; i++) {           /* OPAKUJ 3           */
        karel_turn_left();                  /* VLEVO-VBOK         */
    }
}

static void podel_zdi(void)                 /* PRIKAZ PODEL-ZDI */
{
    vpravo_vbok();                          /* VPRAVO-VBOK      */
    while (karel_wall_ahead()) {            /* DOKUD JE ZED     */
        karel_turn_left();                  /* VLEVO-VBOK       */
    }
    karel_step();                           /* KROK             */
}

void karel_main(void)
{
    while (!karel_on_mark()) {              /* DOKUD NENI ZNACKA */
        podel_zdi();                        /* PODEL-ZDI         */
    }
    karel_pick_mark();                      /* ZVEDNI            */
}

/* For karelc: the language and the size of the original, and the world to run in. */
static const char *const karel_world[] = {
    "title: Bludiště\n",
    "...X.....X1\n",
    ".X.X.XXX.X.\n",
    ".X...X.....\n",
    ".XXXXX.XXXX\n",
    "...X...X...\n",
    "XX.X.XXX.X.\n",
    ">..X.....X.\n",
    0,
};
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_KAREL, .memory = 9, .world = karel_world};
