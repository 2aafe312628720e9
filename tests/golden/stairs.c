/* stairs.karel, translated by karelc. Build: cc stairs.c $(pkg-config --cflags --libs karel) */
#include <karel.h>

/* Climbs the stairs, and */
/* leaves a mark on each. */

static void vpravo(void)                    /* PRIKAZ VPRAVO */
{
    karel_repeat (3) {                      /* OPAKUJ 3      */
        karel_turn_left();                  /* VLEVO-VBOK    */
    }
}

static void schod(void)                     /* PRIKAZ SCHOD */
{
    karel_turn_left();                      /* VLEVO-VBOK   */
    karel_step();                           /* KROK         */
    karel_call(vpravo);                     /* VPRAVO       */
    karel_step();                           /* KROK         */
    karel_put_mark();                       /* POLOZ        */
}

void karel_main(void)
{
    karel_while (karel_wall_ahead()) {      /* DOKUD JE ZED */
        karel_call(schod);                  /* SCHOD        */
    }
}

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
