/* escalera.robotin, translated by karelc. To run it: karelc escalera.c */
#include <karel.h>

/* Normal mode: every light must */
/* be on when the program ends. */

static void escalon(void);

static void tramo(void)                     /* tramo   */
{
    escalon();                              /* escalon */
    escalon();                              /* escalon */
}

/* One light to the right, one above. */
static void escalon(void)                   /* escalon */
{
    robotin_forward();                      /* a       */
    robotin_switch_light();                 /* e       */
    robotin_turn_left();                    /* i       */
    robotin_forward();                      /* a       */
    robotin_switch_light();                 /* e       */
    robotin_turn_right();                   /* d       */
}

void karel_main(void)
{
    tramo();                                /* tramo */
    tramo();                                /* tramo */
}

/* For karelc: the language and the size of the original, and the world to run in. */
static const char *const karel_world[] = {
    "title: Escalera\n",
    "XXXXo\n",
    "XXXoo\n",
    "XXooX\n",
    "XooXX\n",
    ">oXXX\n",
    0,
};
const struct karel_about karel_about = {.language = KAREL_LANGUAGE_ROBOTIN, .memory = 10, .world = karel_world};
