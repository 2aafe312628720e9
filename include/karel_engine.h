/* karel_engine.h: what the runtime shares with the C that karelc makes to be run, rather than read.
 *
 * It matches one release of karelc: programs written by hand use karel.h alone. */
#ifndef KAREL_ENGINE_H
#define KAREL_ENGINE_H

/* Stored C tests this, so it must be raised with any change here after a release. */
#define KAREL_ENGINE 3

#ifdef __GNUC__
#define KAREL_RARELY(condition) __builtin_expect(!!(condition), 0)
#pragma GCC diagnostic ignored "-Wimplicit-fallthrough"
#else
#define KAREL_RARELY(condition) (condition)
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
#define KAREL_WALKS(heading) ((1 + (int)(heading)) * KAREL_BOARD)
enum { KAREL_LONGEST_WALK = 127 };

/* One subtraction from the fuel counts steps, in its upper bits, and actions, in its lower 20. So a usual cost is a
 * constant of 32 bits, and the runtime must be asked for more fuel before 2 to the 20th actions are done. */
#define KAREL_COST(steps, actions) ((steps)*0x100000LL + (actions))

/* Code in memory on Windows must be told which data is karelc's. */
#ifndef KAREL_IMPORT
#define KAREL_IMPORT
#endif

/* The registers of the machine that is running. */
extern KAREL_IMPORT struct karel_state {
    long long fuel;
    karel_square *at;
    int heading, ahead;     /* from 0 for east, by left turns; and the distance to the square there */
    int *call, *call_limit; /* the sites of the open calls: the next free slot, and the end */
    int *left;              /* the passes left in the counted loops of the innermost call, outermost first */
    const karel_square *home;
    int capacity;
    int unlit;   /* reaches 0 once at most */
    int watched; /* the proof of endless loops wants to see every pass and call */
} karel_now;

/* A site is a point of the program at which a run can stand: before a step, or between two. */
struct karel_site {
    int offset, length, line; /* in the source; a site that shows nothing has line 0 */
    int c_line;
    unsigned char flags;
    unsigned char loops, hurries; /* the counted loops and the RYCHLE blocks round it, in its procedure */
};

/* The stepped form is a function for every so many sites. It runs from the site given, and returns one to go on from
 * that is not its own. Each of its commands may leave it for good, since it keeps nothing on the C stack. */
enum { KAREL_PIECE_SITES = 1024 };
typedef int karel_piece(int site);

typedef void karel_command(int site);
karel_command karel_at_step, karel_at_turn_left, karel_at_put_mark, karel_at_pick_mark, karel_at_stop;
karel_command karel_at_forward, karel_at_turn_right, karel_at_switch_light;
karel_command karel_at_loop, karel_at_pass, karel_at_call, karel_at_hurry;
void karel_at_count(int site, int passes);

typedef int karel_question(int site);
karel_question karel_at_wall_ahead, karel_at_on_mark, karel_at_at_home, karel_at_lit_ahead, karel_at_unlit_ahead;
karel_question karel_at_facing_east, karel_at_facing_north, karel_at_facing_west, karel_at_facing_south;
karel_question karel_at_again, karel_at_return;

/* A region is one optimised function for the hot code of a whole program. It inlines calls and unrolls loops without
 * noting them anywhere, so each such scope is described here. */
struct karel_scope {
    int site, outer;  /* of the call or the pass; the scope round this one, or -1 */
    int passes_left;  /* this one included; 0 for a call */
    int calls, loops; /* how far `call` and `left` lag behind inside it */
};

/* Where a region gives the run back. Its variables lag behind there, and this says how to catch up. */
struct karel_exit {
    int site, scope, heading;
    int offset;     /* still to be added to `at` */
    long long cost; /* still to be taken from the fuel */
};

struct karel_region {
    int (*run)(int poll); /* goes in at a poll, and returns the exit that it took */
    const struct karel_exit *exits;
    const struct karel_scope *scopes;
    int polls;        /* the first exits are polls, which are also the ways in */
    int steps, walks; /* the most between two polls */
    int room;         /* for the calls of its deepest scope, which it needs at all times */
    int calls;        /* whether any call is not inlined */
};

/* Large regions are compiled without optimisation, and then `register` still counts. */
#define KAREL_REGION_BEGIN                                       \
    register karel_square *at = karel_now.at;                    \
    register long long fuel = karel_now.fuel;                    \
    register int *call = karel_now.call, *left = karel_now.left; \
    register int capacity = karel_now.capacity, way_out = 0;     \
    long long walked = 0;                                        \
    int unlit = karel_now.unlit;                                 \
    const karel_square *home = karel_now.home;                   \
    const int *call_limit = karel_now.call_limit;                \
    (void)capacity, (void)walked, (void)home, (void)call_limit
#define KAREL_REGION_END                                                                    \
    karel_now.at = at, karel_now.fuel = fuel, karel_now.call = call, karel_now.left = left; \
    karel_now.unlit = unlit;                                                                \
    return way_out
#define KAREL_REGION_SWITCH(light) (unlit += 1 - 2 * (((light) = KAREL_SWITCHED(light)) == KAREL_LIGHT_ON))
#define KAREL_REGION_RECOUNT(square, table) (fuel -= (table)[square][0], (square) = (karel_square)(table)[square][1])
#define KAREL_REGION_WALK(offset, heading, ahead)                                   \
    do {                                                                            \
        fuel -= (walked = +at[(offset) + KAREL_WALKS(heading)]) * KAREL_COST(2, 1); \
        at += walked * (ahead);                                                     \
    } while (walked == KAREL_LONGEST_WALK)

/* A look-up is a region made of a table: for each statement, heading and square that the robot may see, a rule. */
struct karel_rule {
    int cost;
    int rows, move;      /* to the next row, and to the square that it looks at */
    karel_square square; /* what is left on this one */
    signed char spare;   /* 10 less the capacity that it needs, so that a rule of zeros fits no world */
    short counter;       /* 1 + that of the loop whose pass it ends, or 0 */
};

/* A program in those forms. */
struct karel_code {
    const struct karel_site *sites;
    int site_count, first_site;
    int nesting;           /* of its counted loops, at the deepest */
    int may_loop, hurries; /* whether it has a loop without a count; a RYCHLE */
    karel_piece **pieces;
    /* Each of these may be null. */
    const struct karel_region *region;
    const struct karel_region *fallback; /* leaves less out, for a run that keeps falling out of the region */
    const struct karel_region *lookup;   /* has no branches to guess */
};

/* What karelc builds into an executable beside the program. */
struct karel_listing {
    const char *name, *source, *tints, *c_source;
    const char *world; /* replaces the default world, or null */
    int written_in_c;
    int plain; /* karel_main is the program too, and runs it where nobody watches */
};

#endif
