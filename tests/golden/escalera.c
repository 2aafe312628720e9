/* escalera.robotin, translated by karelc. Build: cc escalera.c $(pkg-config --cflags --libs karel) */
#include <karel.h>

/* Normal mode: every light must */
/* be on when the program ends. */

static void escalon(void);

static void tramo(void)                     /* tramo   */
{
    karel_call(escalon);                    /* escalon */
    karel_call(escalon);                    /* escalon */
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
    karel_call(tramo);                      /* tramo */
    karel_call(tramo);                      /* tramo */
}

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
