/* pasillo.robotin, translated by karelc. To run it: karelc pasillo.c */
#include <karel.h>

/* Recursion with an end: each call */
/* lights a square on the way in, and */
/* takes a step on the way out. */

static void vuelta(void);

static void entra(void)                     /* entra  */
{
    robotin_forward();                      /* a      */
    robotin_switch_light();                 /* e      */
    if (!robotin_wall_ahead()) {            /* np?    */
        entra();                            /* entra  */
    }
    if (robotin_wall_ahead()) {             /* p?     */
        vuelta();                           /* vuelta */
    }
    robotin_forward();                      /* a      */
}

static void vuelta(void)                    /* vuelta */
{
    robotin_turn_right();                   /* d      */
    robotin_turn_right();                   /* d      */
}

void karel_main(void)
{
    entra();                                /* entra */
}

/* For karelc: the language and the size of the original, and the world to run in. */
static const char *const karel_world[] = {
    "title: Pasillo\n",
    "XXXXXXXX\n",
    ">ooooooo\n",
    "XXXXXXXX\n",
    0,
};
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_ROBOTIN, .memory = 10, .world = karel_world};
