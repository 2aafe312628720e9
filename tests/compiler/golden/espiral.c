/* espiral.robotin, translated by karelc. To run it: karelc espiral.c */
#include <karel.h>

/* Immediate mode: the run ends as */
/* the last light comes on, so the */
/* recursion needs no end. */

static void gira(void)                      /* gira */
{
    if (!robotin_unlit_ahead()) {           /* nla? */
        robotin_turn_right();               /* d    */
    }
    robotin_forward();                      /* a    */
    robotin_switch_light();                 /* e    */
    gira();                                 /* gira */
}

void karel_main(void)
{
    gira();                                 /* gira */
}

/* For karelc: the language and the size of the original, and the world to run in. */
static const char *const karel_world[] = {
    "title: Espiral\n",
    "mode: immediate\n",
    ">oooooo\n",
    "ooooooo\n",
    "ooooooo\n",
    "ooooooo\n",
    "ooooooo\n",
    0,
};
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_ROBOTIN, .memory = 6, .world = karel_world};
