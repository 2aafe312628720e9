/* What each command does to the running machine. The runtime's functions are made of these, and karelc has them
 * inlined into the plain C that it builds. So this file includes nothing of the runtime's. */
#ifndef KAREL_RULES_H
#define KAREL_RULES_H

#include <karel.h>
#include <karel_engine.h>

/* What is about to be done. A condition goes by its answer. */
enum karel_step_kind {
    KAREL_MOVES,
    KAREL_ACTS,
    KAREL_YES,
    KAREL_NO,
    KAREL_PASSES,
    KAREL_CALLS,
    KAREL_STOPS,
    KAREL_STATEMENT
};

enum karel_ending { KAREL_HIT_WALL, KAREL_NO_MARK, KAREL_SQUARE_FULL, KAREL_TOO_DEEP, KAREL_STOPPED };
enum karel_sight { KAREL_SEES_LOOP, KAREL_SEES_PASS, KAREL_SEES_CALL };

/* The fuel has run out: sees to the limits, perhaps pauses, and refuels. */
void karel_poll(int site, enum karel_step_kind kind);
__attribute__((noreturn, cold)) void karel_end(int site, enum karel_ending ending);
void karel_watch(int site, enum karel_sight sight);
void karel_all_lit(int site);

#define KAREL_RULE static inline __attribute__((always_inline, unused))

KAREL_RULE void karel_before(int site, enum karel_step_kind kind)
{
    if (KAREL_RARELY(karel_now.fuel < 0))
        karel_poll(site, kind);
}

KAREL_RULE void karel_end_if(bool fails, int site, enum karel_ending ending)
{
    if (KAREL_RARELY(fails))
        karel_end(site, ending);
}

KAREL_RULE void karel_show(int site, enum karel_sight sight)
{
    if (KAREL_RARELY(karel_now.watched))
        karel_watch(site, sight);
}

KAREL_RULE void karel_face(int heading)
{
    static const int distances[] = {KAREL_EAST, KAREL_NORTH, KAREL_WEST, KAREL_SOUTH};
    karel_now.heading = heading & 3;
    karel_now.ahead = distances[heading & 3];
}

#define KAREL_AHEAD karel_now.at[karel_now.ahead]

KAREL_RULE void karel_inline_step(int site)
{
    karel_before(site, KAREL_MOVES);
    karel_end_if(KAREL_AHEAD == KAREL_WALL, site, KAREL_HIT_WALL);
    karel_now.at += karel_now.ahead;
    karel_now.fuel -= KAREL_COST(1, 1);
}

KAREL_RULE void karel_inline_forward(int site)
{
    karel_before(site, KAREL_MOVES);
    if (KAREL_AHEAD != KAREL_WALL)
        karel_now.at += karel_now.ahead;
    karel_now.fuel -= KAREL_COST(1, 1);
}

KAREL_RULE void karel_inline_turn_left(int site)
{
    karel_before(site, KAREL_ACTS);
    karel_face(karel_now.heading + 1);
    karel_now.fuel -= KAREL_COST(1, 1);
}

KAREL_RULE void karel_inline_turn_right(int site)
{
    karel_before(site, KAREL_ACTS);
    karel_face(karel_now.heading + 3);
    karel_now.fuel -= KAREL_COST(1, 1);
}

KAREL_RULE void karel_inline_put_mark(int site)
{
    karel_before(site, KAREL_ACTS);
    karel_end_if(*karel_now.at == karel_now.capacity, site, KAREL_SQUARE_FULL);
    karel_now.fuel -= KAREL_COST(1, 1);
    ++*karel_now.at;
}

KAREL_RULE void karel_inline_pick_mark(int site)
{
    karel_before(site, KAREL_ACTS);
    karel_end_if(*karel_now.at == 0, site, KAREL_NO_MARK);
    karel_now.fuel -= KAREL_COST(1, 1);
    --*karel_now.at;
}

KAREL_RULE void karel_inline_switch_light(int site)
{
    karel_before(site, KAREL_ACTS);
    karel_now.fuel -= KAREL_COST(1, 1);
    if (*karel_now.at == KAREL_LIGHT_ON) {
        *karel_now.at = KAREL_LIGHT_OFF;
        karel_now.unlit++;
    } else if (*karel_now.at == KAREL_LIGHT_OFF) {
        *karel_now.at = KAREL_LIGHT_ON;
        if (KAREL_RARELY(--karel_now.unlit == 0))
            karel_all_lit(site);
    }
}

KAREL_RULE void karel_inline_stop(int site)
{
    karel_before(site, KAREL_STOPS);
    karel_end(site, KAREL_STOPPED);
}

/* The answer is found before any pause, so that the window can show it. */
KAREL_RULE bool karel_answer(int site, bool answer)
{
    karel_before(site, answer ? KAREL_YES : KAREL_NO);
    karel_now.fuel -= KAREL_COST(1, 0);
    return answer;
}

#define karel_inline_wall_ahead(site) karel_answer(site, KAREL_AHEAD == KAREL_WALL)
#define karel_inline_lit_ahead(site) karel_answer(site, KAREL_AHEAD == KAREL_LIGHT_ON)
#define karel_inline_unlit_ahead(site) karel_answer(site, KAREL_AHEAD == KAREL_LIGHT_OFF)
#define karel_inline_on_mark(site) karel_answer(site, *karel_now.at > 0)
#define karel_inline_at_home(site) karel_answer(site, karel_now.at == karel_now.home)
#define karel_inline_facing_east(site) karel_answer(site, karel_now.ahead == KAREL_EAST)
#define karel_inline_facing_north(site) karel_answer(site, karel_now.ahead == KAREL_NORTH)
#define karel_inline_facing_west(site) karel_answer(site, karel_now.ahead == KAREL_WEST)
#define karel_inline_facing_south(site) karel_answer(site, karel_now.ahead == KAREL_SOUTH)

/* Before each pass of a loop without a count. It is no step. */
KAREL_RULE void karel_inline_loop(int site)
{
    karel_show(site, KAREL_SEES_LOOP);
}

KAREL_RULE bool karel_inline_pass(int site)
{
    karel_before(site, KAREL_PASSES);
    karel_show(site, KAREL_SEES_PASS);
    karel_now.fuel -= KAREL_COST(1, 0);
    return true;
}

KAREL_RULE void karel_inline_enter(int site)
{
    karel_before(site, KAREL_CALLS);
    karel_show(site, KAREL_SEES_CALL);
    karel_end_if(karel_now.call == karel_now.call_limit, site, KAREL_TOO_DEEP);
    *karel_now.call++ = site;
    karel_now.fuel -= KAREL_COST(1, 0);
}

KAREL_RULE void karel_inline_leave(int site)
{
    (void)site;
    karel_now.call--;
}

#endif
