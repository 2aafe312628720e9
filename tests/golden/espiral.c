/* espiral.robotin, translated by karelc. Build: cc espiral.c $(pkg-config --cflags --libs karel) */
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
    karel_call(gira);                       /* gira */
}

void karel_main(void)
{
    karel_call(gira);                       /* gira */
}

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
