#include "tools/solve/parts.h"

#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

/* A breadth-first search over poses, which can be run again without clearing. */
typedef struct {
    const Puzzle *puzzle;
    int *queue, *distance;
    unsigned char *move; /* that led to a pose */
    int head, tail;
} Flood;

static Flood flood_new(Arena *arena, const Puzzle *puzzle)
{
    size_t poses = 4 * (size_t)puzzle->size;
    return (Flood){puzzle, arena_adopt(arena, calloc(poses, sizeof(int))),
                   arena_adopt(arena, calloc(poses, sizeof(int))), .move = arena_adopt(arena, calloc(poses, 1))};
}

/* Distances count from 1, so that 0 is a pose not yet seen. */
static void flood_start(Flood *flood, int pose)
{
    while (flood->tail > 0)
        flood->distance[flood->queue[--flood->tail]] = 0;
    flood->head = 0;
    flood->queue[flood->tail++] = pose;
    flood->distance[pose] = 1;
}

/* The next nearest pose, or -1. */
static int flood_next(Flood *flood, unsigned first_move)
{
    if (flood->head == flood->tail)
        return -1;
    int pose = flood->queue[flood->head++];
    for (unsigned i = 0; i <= CODE_LEFT; i++) {
        int move = (int)((first_move + i) % (CODE_LEFT + 1));
        int next = pose_after(flood->puzzle, pose, move);
        if (flood->distance[next] == 0) {
            flood->distance[next] = flood->distance[pose] + 1;
            flood->move[next] = (unsigned char)move;
            flood->queue[flood->tail++] = next;
        }
    }
    return pose;
}

/* Adds the way to a pose that the flood has reached, and the switch at its end. */
static void add_leg(Arena *arena, const Flood *flood, int pose, Code *tour)
{
    int length = flood->distance[pose] - 1;
    for (int i = 0; i <= length; i++)
        ARRAY_PUSH(arena, *tour, CODE_SWITCH);
    for (int i = 0; i < length; i++) {
        int move = flood->move[pose];
        tour->items[tour->count - 2 - i] = flood->move[pose];
        if (move == CODE_FORWARD)
            pose -= 4 * flood->puzzle->ahead[pose & 3];
        else
            pose = pose_turned(pose, move == CODE_LEFT ? 3 : 1);
    }
}

bool tour_reaches_all(const Puzzle *puzzle)
{
    Arena *arena = arena_new();
    Flood flood = flood_new(arena, puzzle);
    flood_start(&flood, puzzle->start);
    int left = puzzle->unlit.count;
    while (left > 0) {
        int pose = flood_next(&flood, 0);
        if (pose < 0)
            break;
        if ((pose & 3) == HEADING_EAST && puzzle->squares[pose >> 2] == KAREL_LIGHT_OFF)
            left--;
    }
    arena_free(arena);
    return left == 0;
}

/* The C standard's example of rand, so that every system finds the same tours. */
static unsigned next_random(unsigned *seed)
{
    *seed = *seed * 1103515245 + 12345;
    return *seed >> 16;
}

bool tour_greedy(Arena *arena, const Puzzle *puzzle, unsigned seed, Code *tour)
{
    enum { DETOUR_ODDS = 8 };
    Flood flood = flood_new(arena, puzzle);
    karel_square *squares = (karel_square *)arena_copy(arena, puzzle->squares, (size_t)puzzle->size);
    bool varies = seed != 0;
    int pose = puzzle->start;
    for (int left = puzzle->unlit.count; left > 0; left--) {
        flood_start(&flood, pose);
        int found = pose;
        for (bool goes_on = true; goes_on;) {
            pose = flood_next(&flood, varies ? next_random(&seed) : 0);
            if (pose < 0)
                break;
            if (squares[pose >> 2] == KAREL_LIGHT_OFF) {
                found = pose;
                goes_on = varies && next_random(&seed) % DETOUR_ODDS == 0;
            }
        }
        add_leg(arena, &flood, pose = found, tour);
        squares[pose >> 2] = KAREL_LIGHT_ON;
        if (tour->count > puzzle->limits.max_steps)
            return false;
    }
    return true;
}

int tour_lower_bound(const Puzzle *puzzle)
{
    return 2 * puzzle->unlit.count - (puzzle->squares[puzzle->start >> 2] == KAREL_LIGHT_OFF);
}

/* A stop is a light and the heading in which the robot switches it; the last stop is the start. */
enum { MOST_STOPS = 4 * MOST_LIGHTS_EXACT + 1 };

typedef struct {
    int stops;
    int poses[MOST_STOPS];
    int between[MOST_STOPS][MOST_STOPS];
    int *rest; /* for a set of lights still off and a stop: the least moves to visit them */
} Legs;

static bool measure_legs(Flood *flood, Legs *legs, double deadline)
{
    for (int from = 0; from <= legs->stops; from++) {
        if (system_out_of_time(deadline))
            return false;
        flood_start(flood, legs->poses[from]);
        for (int to = 0; to < legs->stops; to++) {
            while (flood->distance[legs->poses[to]] == 0)
                flood_next(flood, 0);
            legs->between[from][to] = flood->distance[legs->poses[to]] - 1;
        }
    }
    return true;
}

static int best_next_stop(const Legs *legs, unsigned off, int from, int *moves)
{
    int best = 0;
    *moves = off ? INT_MAX : 0;
    for (unsigned lights = off; lights; lights &= lights - 1) {
        int light = __builtin_ctz(lights);
        const int *rest = &legs->rest[(size_t)(off ^ 1U << light) * MOST_STOPS];
        for (int to = 4 * light; to < 4 * light + 4; to++)
            if (legs->between[from][to] + rest[to] < *moves) {
                *moves = legs->between[from][to] + rest[to];
                best = to;
            }
    }
    return best;
}

/* Held and Karp's dynamic programme for the travelling salesman. */
bool tour_shortest(Arena *arena, const Puzzle *puzzle, double deadline, Code *tour)
{
    unsigned all = (1U << puzzle->unlit.count) - 1;
    Legs legs = {.stops = 4 * puzzle->unlit.count, .rest = ARENA_NEW(arena, int, (size_t)(all + 1) * MOST_STOPS)};
    for (int stop = 0; stop < legs.stops; stop++)
        legs.poses[stop] = 4 * puzzle->unlit.items[stop / 4] + stop % 4;
    legs.poses[legs.stops] = puzzle->start;
    Flood flood = flood_new(arena, puzzle);
    if (!measure_legs(&flood, &legs, deadline))
        return false;
    for (unsigned off = 1; off < all; off++)
        for (int stop = 0; stop < legs.stops; stop++)
            if (!(off >> stop / 4 & 1))
                best_next_stop(&legs, off, stop, &legs.rest[(size_t)off * MOST_STOPS + (size_t)stop]);

    int moves = 0;
    int stop = legs.stops;
    for (unsigned off = all; off; off ^= 1U << stop / 4) {
        flood_start(&flood, legs.poses[stop]);
        stop = best_next_stop(&legs, off, stop, &moves);
        while (flood.distance[legs.poses[stop]] == 0)
            flood_next(&flood, 0);
        add_leg(arena, &flood, legs.poses[stop], tour);
    }
    return true;
}

/* A tour passes any few of the lights, and switches each of the others too. */
int tour_close_lower_bound(const Puzzle *puzzle)
{
    enum { FEW = 10, QUICK_SQUARES = 10000 };
    if (puzzle->size > QUICK_SQUARES)
        return tour_lower_bound(puzzle);
    Puzzle part = *puzzle;
    part.unlit.count = MIN(FEW, puzzle->unlit.count);
    Arena *arena = arena_new();
    Code tour = {0};
    int bound = tour_shortest(arena, &part, INFINITY, &tour) ? tour.count + puzzle->unlit.count - part.unlit.count : 0;
    arena_free(arena);
    return MAX(bound, tour_lower_bound(puzzle));
}

/* Compresses a tour: the stretch whose repeats save the most becomes a subroutine, again and again. */

enum { LONGEST_STRETCH = 24, MOST_SUBROUTINES = 200 };

typedef struct {
    int start, length, saving;
} Stretch;

/* Hashes only steer the choice: the replacing compares the instructions themselves. */
typedef struct {
    uint64_t hash;
    int count, end;
} Tally;

typedef struct {
    Tally *tallies;
    size_t slots;
    uint64_t *hashes; /* of the stretch that starts at each place; 0 if it would cross a body's end */
} Counter;

static void count_stretches(const Counter *counter, const Code *code, int length, Stretch *best)
{
    memset(counter->tallies, 0, sizeof(Tally) * counter->slots);
    for (int start = 0; start + length <= code->count; start++) {
        uint64_t *hash = &counter->hashes[start];
        int last = code->items[start + length - 1];
        if (last == CODE_NEXT_BODY)
            *hash = 0;
        if (!*hash)
            continue;
        *hash = (*hash * 0x9E3779B97F4A7C15 + 2 * (uint64_t)last + 2) | 1;
        size_t slot = (size_t)(*hash >> 32) % counter->slots;
        while (counter->tallies[slot].hash && counter->tallies[slot].hash != *hash)
            slot = (slot + 1) % counter->slots;
        Tally *tally = &counter->tallies[slot];
        if (start < tally->end)
            continue;
        *tally = (Tally){*hash, tally->count + 1, start + length};
        int saving = tally->count * (length - 1) - length;
        if (saving > best->saving)
            *best = (Stretch){start, length, saving};
    }
}

static Stretch best_stretch(const Counter *counter, const Code *code)
{
    Stretch best = {0};
    for (int i = 0; i < code->count; i++)
        counter->hashes[i] = 0x2545F4914F6CDD1D;
    for (int length = 1; length <= LONGEST_STRETCH && 2 * length <= code->count; length++)
        count_stretches(counter, code, length, &best);
    return best;
}

static Code with_subroutine(Arena *arena, const Code *code, Stretch stretch, int number)
{
    Code folded = {0};
    const int *body = &code->items[stretch.start];
    for (int i = 0; i < code->count;) {
        bool matches = i + stretch.length <= code->count &&
                       memcmp(&code->items[i], body, sizeof *body * (size_t)stretch.length) == 0;
        ARRAY_PUSH(arena, folded, matches ? CODE_CALL + number : code->items[i]);
        i += matches ? stretch.length : 1;
    }
    ARRAY_PUSH(arena, folded, CODE_NEXT_BODY);
    for (int i = 0; i < stretch.length; i++)
        ARRAY_PUSH(arena, folded, body[i]);
    return folded;
}

static long long steps_of_body(const Code *code, const int *starts, long long *known, int body)
{
    if (known[body])
        return known[body];
    for (int i = starts[body]; i < code->count && code->items[i] != CODE_NEXT_BODY; i++) {
        int callee = code->items[i] - CODE_CALL;
        long long inside = callee >= 0 ? steps_of_body(code, starts, known, callee) : 0;
        known[body] += 1 + inside;
    }
    return known[body];
}

static long long steps_of(const Code *code)
{
    int starts[MOST_SUBROUTINES + 1] = {0};
    long long known[MOST_SUBROUTINES + 1] = {0};
    for (int i = 0, body = 0; i < code->count; i++)
        if (code->items[i] == CODE_NEXT_BODY)
            starts[++body] = i + 1;
    return steps_of_body(code, starts, known, 0);
}

Code tour_fold(Arena *arena, const Code *tour, long long max_steps)
{
    size_t slots = 2 * (size_t)tour->count + 1;
    Counter counter = {ARENA_NEW(arena, Tally, slots), slots, ARENA_NEW(arena, uint64_t, tour->count)};
    Code code = *tour;
    for (int number = 1; number <= MOST_SUBROUTINES; number++) {
        Stretch stretch = best_stretch(&counter, &code);
        if (stretch.saving <= 0)
            break;
        Code folded = with_subroutine(arena, &code, stretch, number);
        if (steps_of(&folded) > max_steps)
            break;
        code = folded;
    }
    return code;
}
