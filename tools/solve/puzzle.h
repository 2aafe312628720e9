/* A Robotín board as the solver sees it, and the programs that it tries. */
#ifndef PUZZLE_H
#define PUZZLE_H

#include "runtime/run/machine.h"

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
} Puzzle;

Puzzle puzzle_of(Arena *arena, const World *world, Limits limits);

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

/* What conditions can tell apart, the last three in the order of their codes. */
typedef enum { KIND_EMPTY, KIND_WALL, KIND_LIT, KIND_UNLIT, KIND_COUNT } Kind;
enum { ALL_KINDS = (1 << KIND_COUNT) - 1 };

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

#endif
