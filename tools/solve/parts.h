/* What the solver's files share. */
#ifndef PARTS_H
#define PARTS_H

#include "runtime/run/machine.h"

/* A Robotín board as the solver sees it, and the programs that it tries. */

/* An instruction. Conditions come in pairs, the negated one second; the call of subroutine n is CODE_CALL + n. */
enum {
    CODE_FORWARD,
    CODE_RIGHT,
    CODE_LEFT,
    CODE_SWITCH,
    CODE_CONDITION,
    CONDITION_COUNT = 6,
    CODE_CALL = CODE_CONDITION + CONDITION_COUNT,
    CODE_NEXT_BODY = -1,
};

/* The main program, then subroutines 1, 2 and so on, with CODE_NEXT_BODY between them. */
typedef ARRAY(int) Code;

/* How much of the language a program may use, from all of it down. Each leaves out what those before it do. */
typedef enum { WITH_ALL, WITHOUT_LIGHT_CONDITIONS, WITHOUT_CONDITIONS, WITHOUT_RECURSION } Restriction;

/* What conditions can tell apart, the last three in the order of their codes. */
typedef enum { KIND_EMPTY, KIND_WALL, KIND_LIT, KIND_UNLIT, KIND_COUNT } Kind;
enum { ALL_KINDS = (1 << KIND_COUNT) - 1 };

/* A pose is a square's index times four, plus a heading. */
typedef struct {
    const World *world;
    Limits limits;
    karel_square *squares; /* with a wall round them */
    int size;
    int ahead[HEADING_COUNT];
    int start;        /* a pose */
    ARRAY(int) unlit; /* squares */
    int lights;
    Restriction restriction;
    unsigned char seen_as[KIND_COUNT]; /* a light ahead is an empty square to a program that may not ask about it */
} Puzzle;

Puzzle puzzle_of(Arena *arena, const World *world, Limits limits, Restriction restriction);

static inline int pose_turned(int pose, int left_turns)
{
    return (pose & ~3) | ((pose + left_turns) & 3);
}

static inline int square_ahead(const Puzzle *puzzle, int pose)
{
    return (pose >> 2) + puzzle->ahead[pose & 3];
}

/* After a, d or i. */
static inline int pose_after(const Puzzle *puzzle, int pose, int code)
{
    if (code != CODE_FORWARD)
        return pose_turned(pose, code == CODE_LEFT ? 1 : 3);
    return puzzle->squares[square_ahead(puzzle, pose)] == KAREL_WALL ? pose : pose + 4 * puzzle->ahead[pose & 3];
}

static inline bool condition_holds(int code, Kind ahead)
{
    return ((int)ahead == KIND_WALL + (code - CODE_CONDITION) / 2) != (code - CODE_CONDITION) % 2;
}

/* Switches a light, and returns the change in the number that are unlit. */
static inline int switch_kind(unsigned char *light)
{
    *light ^= KIND_LIT ^ KIND_UNLIT;
    return *light == KIND_UNLIT ? 1 : -1;
}

/* The kind of each square at the start. */
unsigned char *puzzle_kinds(Arena *arena, const Puzzle *puzzle);

int code_memory(const Code *code);
char *code_text(Arena *arena, const Code *code);

/* A program that the search is writing. It grows by a new line, put in anywhere, or by a longer guard on a line. */

/* The conditions that stand before an instruction, taken together.
 *
 * Conditions change nothing and all look at the square ahead. So a row of them only decides at which kinds of square
 * the next instruction runs, and the search need not spell it out until it has a solution. */

/* What is known of a guard: two sets of kinds. At any other kind it may do as it likes. */
typedef struct {
    unsigned char runs, skips;
} Guard;

enum { LONGEST_GUARD = 4, IMPOSSIBLE_GUARD = 100 };

typedef struct {
    int length;
    int codes[LONGEST_GUARD];
} Conditions;

/* Whether one condition asks for just these kinds. */
static inline bool is_one_question(int kinds)
{
    return kinds == 1 << KIND_WALL || kinds == 1 << KIND_LIT || kinds == 1 << KIND_UNLIT;
}

/* The fewest conditions that do it. It must run at some kind. sketch.c has the rows. */
static inline int guard_length(Guard guard)
{
    enum { EMPTY = 1 << KIND_EMPTY };
    int runs = guard.runs;
    int skips = guard.skips;
    if (!skips)
        return 0;
    if (runs & skips || skips == (ALL_KINDS & ~EMPTY))
        return IMPOSSIBLE_GUARD;
    if (is_one_question(runs) || is_one_question(skips))
        return 1;
    if (runs & EMPTY)
        return 3;
    return (runs | EMPTY) == ALL_KINDS ? 4 : 2;
}

/* The fastest of the shortest rows, for an instruction that is reached so many times with each kind ahead. Adds their
 * steps, and those of the instruction itself, to *steps. */
Conditions guard_conditions(Guard guard, const int visits[KIND_COUNT], long long *steps);

enum { MOST_SEARCHED = 24, MOST_BODIES = 8, MAIN = 0, NO_LINE = 0 };

/* A sight is all that decides whether a line has an effect: the kind ahead, and whether the robot is on a light.
 * A set of sights is a set of kinds for off a light, and above it another for on one. */
typedef unsigned char Sights;

/* A set of codes. */
typedef int Codes;
enum {
    FORWARD = 1 << CODE_FORWARD,
    RIGHT = 1 << CODE_RIGHT,
    LEFT = 1 << CODE_LEFT,
    SWITCH = 1 << CODE_SWITCH,
    CALLS = ((1 << MOST_BODIES) - 1) << CODE_CALL,
    ALL_CODES = FORWARD | RIGHT | LEFT | SWITCH | CALLS,
};

/* An action or a call, with its guard. */
typedef struct {
    unsigned char code, next;
    unsigned char conditions; /* the length of its guard */
    Sights acts;              /* at which it has an effect, unless the guard grows */
    Sights seen_after;        /* at which the run has gone on from here to `next` */
} SketchLine;

typedef struct {
    unsigned char memory, calls; /* instructions in it, and lines that call it */
    unsigned char reaches;       /* a bit for each body that it calls, directly or not */
    unsigned char flaws;         /* instructions that it takes to mend its wasteful lines */
    unsigned char room;          /* the memory that it may take, leaving the other bodies what they lack */
    bool stays;                  /* it calls itself, or a guarded line calls it */
    bool returned;               /* so each place in it has been passed, and a new call there takes a guard */
} Body;

/* A line keeps its index as the sketch grows. The first MOST_BODIES do nothing: line n leads into body n. */
typedef struct {
    SketchLine lines[MOST_BODIES + MOST_SEARCHED];
    Body bodies[MOST_BODIES];
    unsigned char line_count, body_count, main_actions, other_actions;
    unsigned char room;  /* the memory that is still free */
    unsigned char spare; /* the part of it that is not promised to `wanted` codes */
    bool recurses, must_recurse, guards_a_call;
    Codes missing, wanted; /* the needed actions that it has not; those, and the calls that it lacks */
} Sketch;

/* What no solution of the board can do without. */
typedef struct {
    Codes codes; /* either turn does for both */
    int actions; /* to be run */
    bool ends;   /* normal mode: the program must come to its end */
} Needs;

Needs needs_of(const Puzzle *puzzle);

static inline Sights sight_at(const Puzzle *puzzle, const unsigned char *kinds, int pose)
{
    int ahead = puzzle->seen_as[kinds[square_ahead(puzzle, pose)]];
    return (Sights)(1 << (ahead + (kinds[pose >> 2] >= KIND_LIT ? KIND_COUNT : 0)));
}

static inline unsigned char kinds_in(Sights sights)
{
    return (sights | sights >> KIND_COUNT) & ALL_KINDS;
}

static inline Sights sights_of(int kinds)
{
    return (Sights)(kinds | kinds << KIND_COUNT);
}

/* At which an instruction has an effect: a step has none against a wall, nor a switch off a light. */
static inline Sights sights_for(int code)
{
    if (code == CODE_SWITCH)
        return ALL_KINDS << KIND_COUNT;
    return sights_of(code == CODE_FORWARD ? ALL_KINDS & ~(1 << KIND_WALL) : ALL_KINDS);
}

/* What the run so far asks of the guard of the line that follows `before`. */
static inline Guard guard_after(const Sketch *sketch, const SketchLine *before)
{
    const SketchLine *line = &sketch->lines[before->next];
    return (Guard){kinds_in(before->seen_after & line->acts), kinds_in(sights_for(line->code) & ~line->acts)};
}

/* Whether there is memory for so many new lines, 0 or 1, and conditions on a line with this code. */
static inline bool sketch_affords(const Sketch *sketch, int body, int code, int lines, int conditions)
{
    int memory = lines + conditions;
    int promised = 0;
    if (sketch->wanted >> code & 1)
        promised = code >= CODE_CALL ? memory : lines;
    return memory <= sketch->bodies[body].room && memory - promised <= sketch->spare;
}

/* An empty main program, with room for `size` instructions. */
Sketch sketch_new(const Needs *needs, int size);

/* The codes that may be worth a new line after this one. The call of body_count starts a subroutine. */
Codes sketch_candidates(const Sketch *sketch, const Needs *needs, int body, int after, int most_subroutines);

/* Takes what the sketch affords. Returns false if no best program can grow from it any more. */
bool sketch_insert(Sketch *sketch, const Needs *needs, int body, int after, int code, Guard guard);

/* Takes and returns as sketch_insert does. */
bool sketch_set_guard(Sketch *sketch, const Needs *needs, int body, int line, Guard guard);

/* Turns a sketch that solves the board into instructions. */

typedef struct {
    Code code;
    long long steps;
} WrittenOut;

/* Gives each guard the conditions that take the fewest steps. */
WrittenOut spell_sketch(Arena *arena, const Puzzle *puzzle, const Sketch *sketch);

/* Tries every program of a size, on all cores. */

/* The programs to try. A narrow family proves nothing, but reaches larger sizes. */
typedef struct {
    int subroutines;
    bool conditions;
} Family;

typedef struct {
    bool found;
    Code code;     /* the fastest found */
    bool complete; /* neither the deadline nor Ctrl-C cut it short */
} SearchResult;

/* Looks for solutions of up to `size` instructions and at most max_steps steps. The board must have an unlit light. */
SearchResult search_programs(Arena *arena, const Puzzle *puzzle, Needs needs, Family family, int size,
                             long long max_steps, double deadline);

/* Programs with no calls and no conditions: a walk from light to light. The fastest program is always one of these. */

enum { MOST_LIGHTS_EXACT = 16 };

/* The others need this to hold. */
bool tour_reaches_all(const Puzzle *puzzle);

/* Always goes to a nearest light. A seed other than 0 breaks the ties, and now and then takes the next nearest.
 * False if that takes too many steps. */
bool tour_greedy(Arena *arena, const Puzzle *puzzle, unsigned seed, Code *tour);

/* The shortest of all, for up to MOST_LIGHTS_EXACT unlit lights. False if time ran out. */
bool tour_shortest(Arena *arena, const Puzzle *puzzle, double deadline, Code *tour);

/* No tour is shorter. */
int tour_lower_bound(const Puzzle *puzzle);

/* Nor shorter than this, which is closer but takes some milliseconds. */
int tour_close_lower_bound(const Puzzle *puzzle);

/* Moves repeated stretches into subroutines, while that saves memory. */
Code tour_fold(Arena *arena, const Code *tour, long long max_steps);

#endif
