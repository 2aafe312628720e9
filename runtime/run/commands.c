/* The commands of karel.h as functions: the inline ones, with a chance to pause before each step. */
#include "runtime/run/machine.h"

#define BEFORE_STEP(site, deed) KAREL_WHEN(KAREL_DRY, machine_before_step(site, deed))

#define COMMAND(name, deed)        \
    void karel_do_##name(int site) \
    {                              \
        BEFORE_STEP(site, deed);   \
        karel_inline_##name(site); \
    }

/* The answer is found first, so that the window can show it, and counted after the pause. */
#define CONDITION(name)                                 \
    bool karel_do_##name(int site)                      \
    {                                                   \
        bool answer = karel_inline_##name(site);        \
        karel_now.fuel += KAREL_THOUGHT;                \
        BEFORE_STEP(site, answer ? DEED_YES : DEED_NO); \
        return KAREL_ASK(answer);                       \
    }

COMMAND(step, DEED_ADVANCE)
COMMAND(turn_left, DEED_ACTION)
COMMAND(put_mark, DEED_ACTION)
COMMAND(pick_mark, DEED_ACTION)
COMMAND(forward, DEED_ADVANCE)
COMMAND(turn_right, DEED_ACTION)
COMMAND(switch_light, DEED_ACTION)
COMMAND(stop, DEED_STOP)
COMMAND(enter, DEED_CALL)

CONDITION(wall_ahead)
CONDITION(on_mark)
CONDITION(at_home)
CONDITION(facing_east)
CONDITION(facing_north)
CONDITION(facing_west)
CONDITION(facing_south)
CONDITION(lit_ahead)
CONDITION(unlit_ahead)

bool karel_do_pass(int site)
{
    BEFORE_STEP(site, DEED_PASS);
    return karel_inline_pass(site);
}

void karel_do_loop(int site)
{
    karel_inline_loop(site);
}

void karel_do_leave(int site)
{
    karel_inline_leave(site);
}
