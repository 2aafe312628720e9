/* karel_engine.h: the running robot and the rules of its world, as macros that libtcc can inline.
 *
 * Headless builds and optimised C use these directly, and the runtime's karel_do_ functions are made of them.
 * It matches one release of karelc: programs written by hand use karel.h alone. */
#ifndef KAREL_ENGINE_H
#define KAREL_ENGINE_H

#ifdef __GNUC__
#define KAREL_RARELY(condition) __builtin_expect(!!(condition), 0)
#define KAREL_ENDS __attribute__((noreturn, cold))
#else
#define KAREL_RARELY(condition) (condition)
#define KAREL_ENDS
#endif

/* A square holds a number of marks, or one of these. */
typedef signed char karel_square;
enum { KAREL_LIGHT_OFF = 16, KAREL_LIGHT_ON = 17, KAREL_WALL = 64 };
#define KAREL_IS_LIGHT(square) ((square)&KAREL_LIGHT_OFF)
#define KAREL_SWITCHED(light) ((light) ^ 1)

/* Every world lies on a board of one size, walled in, so that a neighbour is a constant distance away.
 * A row is an odd number of cache lines, which keeps a column from evicting itself. */
enum { KAREL_ROW = 17 * 64, KAREL_BOARD = 1002 * KAREL_ROW };
enum { KAREL_EAST = 1, KAREL_NORTH = KAREL_ROW, KAREL_WEST = -1, KAREL_SOUTH = -KAREL_ROW };

/* Behind the squares lies a board for each heading, with the steps to the wall, up to the most that a square holds. */
#define KAREL_WALKS(heading) ((1 + (long)(heading)) * KAREL_BOARD)
enum { KAREL_LONGEST_WALK = 127 };

extern const struct karel_way {
    long ahead;
    const struct karel_way *left, *right;
} karel_ways[4]; /* east, north, west, south */

/* One subtraction from the fuel counts steps, in its upper half, and actions, in its lower. When it is negative, the
 * next loop or call polls the runtime, which sees to the limits and refuels. */
#define KAREL_COST(steps, actions) ((steps)*0x100000000LL + (actions))
#define KAREL_THOUGHT 0x100000000LL
#define KAREL_ACTION 0x100000001LL

extern struct karel_state {
    long long fuel;
    long long owed; /* what actions have yet to take from the fuel: a processor can update two counters at once */
    karel_square *at;
    const struct karel_way *way;
    int *call, *call_limit; /* the sites of the open calls: the next free slot, and the end */
    const karel_square *home;
    int capacity;
    int unlit; /* reaches 0 once at most */
} karel_now;

enum karel_event {
    /* These end the run. */
    KAREL_HIT_WALL,
    KAREL_NO_MARK,
    KAREL_SQUARE_FULL,
    KAREL_TOO_DEEP,
    KAREL_STOPPED,
    /* These are where it polls. */
    KAREL_AT_STEP,
    KAREL_AT_LOOP,
    KAREL_AT_PASS,
    KAREL_AT_CALL,
    KAREL_AT_RETURN,
    KAREL_AT_LAST_LIGHT
};
KAREL_ENDS void karel_end(int site, enum karel_event event);
void karel_poll(int site, enum karel_event event);

/* An if inside an expression: libtcc makes much worse code of ?: */
#define KAREL_WHEN(condition, effect) \
    ({                                \
        if (condition)                \
            (effect);                 \
    })
#define KAREL_DRY KAREL_RARELY(karel_now.fuel < karel_now.owed)
#define KAREL_END_IF(condition, site, event) KAREL_WHEN(KAREL_RARELY(condition), karel_end(site, event))
#define KAREL_POLL(site, event) KAREL_WHEN(KAREL_DRY, karel_poll(site, event))
#define KAREL_ACT(change) ((void)(change), (void)(karel_now.owed += KAREL_ACTION))
#define KAREL_ASK(answer) (karel_now.fuel -= KAREL_THOUGHT, (answer))
#define KAREL_AHEAD karel_now.at[karel_now.way->ahead]

/* Stepping first and looking then finds the square ahead once instead of twice. */
#define KAREL_INTO_WALL KAREL_RARELY(*(karel_now.at += karel_now.way->ahead) == KAREL_WALL)
#define KAREL_BACK_OUT (karel_now.at -= karel_now.way->ahead)

#define karel_inline_step(site) \
    KAREL_ACT(KAREL_WHEN(KAREL_INTO_WALL, (KAREL_BACK_OUT, karel_end(site, KAREL_HIT_WALL))))
#define karel_inline_put_mark(site) \
    (KAREL_END_IF(*karel_now.at == karel_now.capacity, site, KAREL_SQUARE_FULL), KAREL_ACT(++*karel_now.at))
#define karel_inline_pick_mark(site) (KAREL_END_IF(*karel_now.at == 0, site, KAREL_NO_MARK), KAREL_ACT(--*karel_now.at))
#define karel_inline_turn_left(site) ((void)(site), KAREL_ACT(karel_now.way = karel_now.way->left))
#define karel_inline_turn_right(site) ((void)(site), KAREL_ACT(karel_now.way = karel_now.way->right))
#define karel_inline_forward(site) ((void)(site), KAREL_ACT(KAREL_WHEN(KAREL_INTO_WALL, KAREL_BACK_OUT)))
#define karel_inline_stop(site) karel_end(site, KAREL_STOPPED)

/* Switches the light on a square, if it has one; true if that lit the last of them. */
#define KAREL_SWITCH(square, unlit) \
    (KAREL_IS_LIGHT(square) && ((unlit) += 2 * (KAREL_LIGHT_OFF - ((square) = KAREL_SWITCHED(square))) + 1) == 0)
#define karel_inline_switch_light(site) \
    (karel_now.owed += KAREL_ACTION,    \
     KAREL_WHEN(KAREL_SWITCH(*karel_now.at, karel_now.unlit), karel_poll(site, KAREL_AT_LAST_LIGHT)))

#define karel_inline_wall_ahead(site) ((void)(site), KAREL_ASK(KAREL_AHEAD == KAREL_WALL))
#define karel_inline_lit_ahead(site) ((void)(site), KAREL_ASK(KAREL_AHEAD == KAREL_LIGHT_ON))
#define karel_inline_unlit_ahead(site) ((void)(site), KAREL_ASK(KAREL_AHEAD == KAREL_LIGHT_OFF))
#define karel_inline_on_mark(site) ((void)(site), KAREL_ASK(*karel_now.at > 0))
#define karel_inline_at_home(site) ((void)(site), KAREL_ASK(karel_now.at == karel_now.home))
#define karel_inline_facing_east(site) ((void)(site), KAREL_ASK(karel_now.way->ahead == KAREL_EAST))
#define karel_inline_facing_north(site) ((void)(site), KAREL_ASK(karel_now.way->ahead == KAREL_NORTH))
#define karel_inline_facing_west(site) ((void)(site), KAREL_ASK(karel_now.way->ahead == KAREL_WEST))
#define karel_inline_facing_south(site) ((void)(site), KAREL_ASK(karel_now.way->ahead == KAREL_SOUTH))

#define karel_inline_loop(site) KAREL_POLL(site, KAREL_AT_LOOP)
#define karel_inline_pass(site) (KAREL_POLL(site, KAREL_AT_PASS), KAREL_ASK(1))
#define karel_inline_enter(site)                                                                                  \
    (KAREL_POLL(site, KAREL_AT_CALL), KAREL_END_IF(karel_now.call == karel_now.call_limit, site, KAREL_TOO_DEEP), \
     *karel_now.call = (site), (void)KAREL_ASK(++karel_now.call))
#define karel_inline_leave(site) ((void)(site), (void)--karel_now.call)

/* A compiler that does not optimise gives every loop's counter a slot of its own, and a recursive procedure with
 * thousands of loops would exhaust the stack. So for compilers, loops share one counter for each level of nesting. */
#define karel_repeat_with(counter, times) for ((counter) = (times); (counter) > 0 && KAREL_DO(pass); (counter)--)

/* Optimised code. A region is a function that stands in for a loop or a procedure, with all that it calls. It keeps
 * the robot in local variables, and lets them lag behind: a stop says how to catch up. */
struct karel_frame {
    int site, depth, outer; /* a call: its depth within the inlined code, and the call round it or -1 */
};

struct karel_stop {
    int event, site, order, frame, heading;
    int marks, offset; /* still to be added to the square, and to `at` */
    long long cost;    /* still to be taken from the fuel */
};

struct karel_region {
    const struct karel_stop *stops;
    const struct karel_frame *frames;
    int room; /* the calls that it makes unchecked */
    int walks;
};

/* Returns a stack for loop counters, or null if the plain code must run instead. */
int *karel_region_enter(const struct karel_region *region);
long long karel_region_poll(int number, karel_square *at, long long fuel, int *call);
KAREL_ENDS void karel_region_end(int stop, karel_square *at, long long fuel, int *call);

/* Large regions are compiled without optimisation, and then `register` still counts. */
#define KAREL_REGION_BEGIN(region)                                           \
    int *saved = karel_region_enter(&(region));                              \
    register int *call = karel_now.call, *call_limit = karel_now.call_limit; \
    register karel_square *at = karel_now.at;                                \
    register long long fuel = karel_now.fuel;                                \
    long walked = 0;                                                         \
    int capacity = karel_now.capacity, stop = 0;                             \
    (void)call, (void)call_limit, (void)walked, (void)capacity, (void)stop;  \
    if (!saved)                                                              \
    return 0
#define KAREL_REGION_POLL(number) fuel = karel_region_poll(number, at, fuel, call)
#define KAREL_REGION_SWITCH(offset, number)                      \
    if (KAREL_RARELY(KAREL_SWITCH(at[offset], karel_now.unlit))) \
    fuel = karel_region_poll(number, at, fuel, call)
#define KAREL_REGION_WALK(offset, heading, ahead)           \
    do {                                                    \
        walked = (long)at[(offset) + KAREL_WALKS(heading)]; \
        at += walked * (ahead);                             \
        fuel -= walked * KAREL_COST(2, 1);                  \
    } while (walked == KAREL_LONGEST_WALK)
#define KAREL_REGION_RETURN(heading) \
    return karel_now.at = at, karel_now.fuel = fuel, karel_now.way = &karel_ways[heading], 1

#endif
