/* karel.h: everything that a robot program written in C can say.
 *
 * A program defines karel_main(). The runtime owns main(): it reads the options and the world, opens the window,
 * calls karel_main() and reports how the run ended. A command that fails ends the run and does not return. */
#ifndef KAREL_H
#define KAREL_H

#ifdef __TINYC__ /* libtcc may be given no header files. */
#define bool _Bool
#define true 1
#define false 0
#else
#include <stdbool.h>
#endif

void karel_main(void);

/* Karel's commands. */
#define karel_step() KAREL_DO(step)           /* KROK       */
#define karel_turn_left() KAREL_DO(turn_left) /* VLEVO-VBOK */
#define karel_put_mark() KAREL_DO(put_mark)   /* POLOZ      */
#define karel_pick_mark() KAREL_DO(pick_mark) /* ZVEDNI     */
#define karel_stop() KAREL_DO(stop)           /* STOP       */
#define karel_hurry() karel_do_hurry(+1)      /* RYCHLE     */
#define karel_slow_down() karel_do_hurry(-1)  /* POMALU     */

/* Karel's conditions. */
#define karel_wall_ahead() KAREL_DO(wall_ahead)     /* JE ZED    */
#define karel_on_mark() KAREL_DO(on_mark)           /* JE ZNACKA */
#define karel_at_home() KAREL_DO(at_home)           /* JE DOMOV  */
#define karel_facing_east() KAREL_DO(facing_east)   /* JE VYCHOD */
#define karel_facing_north() KAREL_DO(facing_north) /* JE SEVER  */
#define karel_facing_west() KAREL_DO(facing_west)   /* JE ZAPAD  */
#define karel_facing_south() KAREL_DO(facing_south) /* JE JIH    */

/* Robotín's instructions. */
#define robotin_forward() KAREL_DO(forward)           /* a   */
#define robotin_turn_right() KAREL_DO(turn_right)     /* d   */
#define robotin_turn_left() KAREL_DO(turn_left)       /* i   */
#define robotin_switch_light() KAREL_DO(switch_light) /* e   */
#define robotin_wall_ahead() KAREL_DO(wall_ahead)     /* p?  */
#define robotin_lit_ahead() KAREL_DO(lit_ahead)       /* le? */
#define robotin_unlit_ahead() KAREL_DO(unlit_ahead)   /* la? */

/* What --counted writes in place of C's own loops and calls: these count their steps and keep the call stack. */
#define karel_while(condition) while (KAREL_DO(loop), (condition))
#define karel_repeat(times) for (int karel_left = (times); karel_left > 0 && KAREL_DO(pass); karel_left--)
#define karel_forever() while (KAREL_DO(loop), KAREL_DO(pass))
#define karel_call(procedure) (KAREL_DO(enter), procedure(), KAREL_DO(leave))

/* A program may say what it is. Without this, it is Karel in the default city. */
enum karel_language { KAREL_LANGUAGE_KAREL, KAREL_LANGUAGE_ROBOTIN };
struct karel_about {
    enum karel_language language;
    int memory;               /* the statements in its source */
    const char *const *world; /* the default world: pieces of a world file, then a null pointer */
};

/* What follows is how the commands reach the runtime. Each one passes its site, so that an error can name it. */
#ifndef KAREL_SITE
#define KAREL_SITE __LINE__
#endif
#ifndef KAREL_DO
#define KAREL_DO(command) karel_do_##command(KAREL_SITE)
#endif

void karel_do_step(int site), karel_do_turn_left(int site), karel_do_put_mark(int site), karel_do_pick_mark(int site);
void karel_do_forward(int site), karel_do_turn_right(int site), karel_do_switch_light(int site);
void karel_do_loop(int site), karel_do_enter(int site), karel_do_leave(int site), karel_do_stop(int site);
void karel_do_hurry(int change);
bool karel_do_wall_ahead(int site), karel_do_on_mark(int site), karel_do_at_home(int site), karel_do_pass(int site);
bool karel_do_facing_east(int site), karel_do_facing_north(int site), karel_do_facing_west(int site);
bool karel_do_facing_south(int site), karel_do_lit_ahead(int site), karel_do_unlit_ahead(int site);

/* Recursion without an end is a fair robot program: the depth limit ends it. */
#if defined __clang__ || (defined __GNUC__ && __GNUC__ >= 12)
#pragma GCC diagnostic ignored "-Winfinite-recursion"
#endif
/* A procedure may be called index or round: the program includes no header that declares those. */
#if defined __GNUC__ && !defined __clang__
#pragma GCC diagnostic ignored "-Wbuiltin-declaration-mismatch"
#endif

#endif
