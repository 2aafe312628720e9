/* The solver against brute force, which tries every program and skips only those that have no switch, or differ in
 * instructions that are never run. SIZE and BOARDS set how far. */
#include "tests/support/unit.h"
#include "tools/solve/solve.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_SUBROUTINES = 2, USUAL_SIZE = 6, LONGEST = 10, STEPS = 60, ROW = 16, MOST_ROWS = 5 };

static const Limits LOOSE = {.max_steps = STEPS, .max_depth = STEPS};

/* All that decides how a run goes on. Squares are numbered on a board that is ROW wide, with a wall round the world. */
typedef struct {
    unsigned long long unlit; /* a bit for each square */
    int at, heading;
} State;

typedef struct {
    const World *board;
    Limits limits;
    Restriction restriction;
    int code[LONGEST], starts[MOST_SUBROUTINES + 2];
    karel_square squares[ROW * MOST_ROWS];
    State now;
    int steps;
    bool broke_limit;
    int reached[LONGEST], reached_count; /* in the order in which they were first run */
    unsigned reached_set;
} Trial;

/* An open call. */
typedef struct Frame {
    int body, depth;
    State entry;
    const struct Frame *outer;
} Frame;

/* A call that starts as an open one did will do so again, until the run is too long or too deep. */
static bool is_doomed(const Trial *trial, const Frame *call)
{
    for (const Frame *open = call->outer; open; open = open->outer)
        if (open->body == call->body && memcmp(&open->entry, &call->entry, sizeof(State)) == 0)
            return true;
    return call->depth > trial->limits.max_depth;
}

static bool holds(const Trial *trial, int condition, int square)
{
    bool is_unlit = trial->now.unlit >> (square & 63) & 1;
    bool is_light = KAREL_IS_LIGHT(trial->squares[square]);
    const bool answers[] = {trial->squares[square] == KAREL_WALL, is_light && !is_unlit, is_light && is_unlit};
    return answers[condition / 2] != condition % 2;
}

/* False once the run is over: won, too long or too deep. */
static bool run_body(Trial *trial, const Frame *frame)
{
    static const int distances[] = {1, ROW, -1, -ROW};
    State *now = &trial->now;
    for (int i = trial->starts[frame->body], end = trial->starts[frame->body + 1]; i < end; i++) {
        int code = trial->code[i];
        if (!(trial->reached_set >> i & 1))
            trial->reached[trial->reached_count++] = i;
        trial->reached_set |= 1U << i;
        trial->broke_limit = ++trial->steps > trial->limits.max_steps;
        if (trial->broke_limit)
            return false;
        int ahead = now->at + distances[now->heading];
        if (code >= CODE_CALL) {
            Frame call = {1 + code - CODE_CALL, frame->depth + 1, *now, frame};
            trial->broke_limit = is_doomed(trial, &call);
            if (trial->broke_limit || !run_body(trial, &call))
                return false;
        } else if (code >= CODE_CONDITION) {
            i += !holds(trial, code - CODE_CONDITION, ahead);
        } else if (code == CODE_LEFT || code == CODE_RIGHT) {
            now->heading = (now->heading + (code == CODE_LEFT ? 1 : 3)) % HEADING_COUNT;
        } else if (code == CODE_FORWARD && trial->squares[ahead] != KAREL_WALL) {
            now->at = ahead;
        } else if (code == CODE_SWITCH && KAREL_IS_LIGHT(trial->squares[now->at])) {
            now->unlit ^= 1ULL << now->at;
            if (!now->unlit && trial->board->immediate)
                return false;
        }
    }
    return true;
}

static bool is_only_hope_of_a_switch(const Trial *trial, int last)
{
    for (int i = 0; i < last; i++)
        if (trial->code[trial->reached[i]] == CODE_SWITCH)
            return false;
    return true;
}

/* Counts like an odometer whose last wheel is the instruction that was reached last. */
static bool next_program(Trial *trial, int subroutines)
{
    int size = trial->starts[1 + subroutines];
    for (int i = trial->reached_count - 1; i >= 0; i--) {
        int *code = &trial->code[trial->reached[i]];
        if (i == size - 1 && is_only_hope_of_a_switch(trial, i))
            *code = *code < CODE_SWITCH ? CODE_SWITCH : 0;
        else
            *code = (*code + 1) % (CODE_CALL + subroutines);
        if (*code)
            return true;
    }
    return false;
}

static bool has_code(const Trial *trial, int body, int first, int last)
{
    for (int i = trial->starts[body]; i < trial->starts[body + 1]; i++)
        if (trial->code[i] >= first && trial->code[i] <= last)
            return true;
    return false;
}

static bool calls(const Trial *trial, int caller, int callee)
{
    return has_code(trial, caller, CODE_CALL + callee - 1, CODE_CALL + callee - 1);
}

static bool keeps_to_restriction(const Trial *trial)
{
    int first_forbidden = CODE_CONDITION + (trial->restriction == WITHOUT_LIGHT_CONDITIONS ? 2 : 0);
    for (int body = 0; body <= MOST_SUBROUTINES && trial->restriction != WITH_ALL; body++)
        if (has_code(trial, body, first_forbidden, CODE_CALL - 1))
            return false;
    bool recurses = calls(trial, 1, 1) || calls(trial, 2, 2) || (calls(trial, 1, 2) && calls(trial, 2, 1));
    return trial->restriction != WITHOUT_RECURSION || !recurses;
}

static int fewest_steps_for_layout(Trial *trial, int subroutines)
{
    const World *board = trial->board;
    State start = {.at = board->robot.y * ROW + board->robot.x, .heading = (int)board->heading};
    memset(trial->squares, KAREL_WALL, sizeof trial->squares);
    for (Point at = {1, 1}; at.y <= board->height; at.y++)
        for (at.x = 1; at.x <= board->width; at.x++) {
            trial->squares[at.y * ROW + at.x] = *world_at(board, at);
            start.unlit |= (unsigned long long)(*world_at(board, at) == KAREL_LIGHT_OFF) << (at.y * ROW + at.x);
        }
    int fewest = INT_MAX;
    do {
        trial->now = start;
        trial->steps = trial->reached_count = 0;
        trial->reached_set = 0;
        run_body(trial, &(Frame){0});
        if (!trial->now.unlit && !trial->broke_limit && trial->steps < fewest && keeps_to_restriction(trial))
            fewest = trial->steps;
    } while (next_program(trial, subroutines));
    return fewest;
}

static int fewest_steps(const World *board, Limits limits, Restriction restriction, int size)
{
    int fewest = INT_MAX;
    for (int first = 1; first <= size; first++)
        for (int second = first == size ? size : first + 1; second <= size; second++) {
            Trial trial = {board, limits, restriction, .starts = {0, first, second, size}};
            int steps = fewest_steps_for_layout(&trial, (first < size) + (second < size));
            fewest = steps < fewest ? steps : fewest;
        }
    return fewest;
}

static World *random_board(Arena *arena, unsigned *seed)
{
    static const karel_square kinds[] = {
        0, 0, KAREL_LIGHT_OFF, KAREL_LIGHT_OFF, KAREL_LIGHT_OFF, KAREL_LIGHT_ON, KAREL_WALL};
    int height = 1 + random_below(seed, 3);
    World *board = world_new(arena, KAREL_LANGUAGE_ROBOTIN, 2 + random_below(seed, height == 1 ? 5 : 2), height);
    for (int i = 0; i < board->width * height; i++)
        board->squares[i] = kinds[random_below(seed, COUNT_OF(kinds) - (i == 0))];
    board->squares[1] = KAREL_LIGHT_OFF;
    board->heading = (Heading)random_below(seed, HEADING_COUNT);
    board->immediate = random_below(seed, 2);
    return board;
}

static int setting(const char *name, int usual)
{
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : usual;
}

static Solution smallest(Arena *arena, const World *board, Limits limits)
{
    return solve(arena, board, limits, (SolveOptions){.deadline = INFINITY});
}

static void assert_unbeaten(const World *board, Limits limits, const Solution *found, int largest)
{
    assert_true(found->optimal);
    for (int size = 1; size <= largest && size <= found->memory; size++) {
        int steps = fewest_steps(board, limits, WITH_ALL, size);
        if (steps != (size == found->memory ? found->steps : INT_MAX))
            fail_msg("memory %d and time %d, within %lld steps and depth %d, against\n%son\n%s", size, steps,
                     limits.max_steps, limits.max_depth, found->text, world_text(arena_new(), board));
    }
}

/* Limits that are likely to forbid the best program, so that the rules cannot count on it. */
static Limits tight_limits(const Solution *best, unsigned *seed)
{
    return random_below(seed, 2) ? (Limits){.max_steps = best->steps - 1, .max_depth = STEPS}
                                 : (Limits){.max_steps = STEPS, .max_depth = 1 + random_below(seed, 3)};
}

static void compare_on_random_boards(bool tight)
{
    int largest = setting("SIZE", USUAL_SIZE);
    for (unsigned seed = 1, left = (unsigned)setting("BOARDS", 30); left > 0;) {
        Arena *arena = arena_new();
        const World *board = random_board(arena, &seed);
        Limits limits = LOOSE;
        Solution found = smallest(arena, board, limits);
        if (tight && found.text && found.memory <= largest + 1) {
            limits = tight_limits(&found, &seed);
            found = smallest(arena, board, limits);
        }
        /* A lost optimum shows as an answer that is too large, so those just past the size are checked too. */
        if (found.text && found.memory >= largest && found.memory <= largest + 1) {
            assert_unbeaten(board, limits, &found, largest);
            left--;
        }
        arena_free(arena);
    }
}

TEST(no_pruning_loses_an_optimum)
{
    compare_on_random_boards(false);
}

TEST(no_pruning_loses_an_optimum_under_tight_limits)
{
    compare_on_random_boards(true);
}

static World *board_of(Arena *arena, const char *text)
{
    return world_read_any(source_of_text(arena, "board", text), &(Diagnostics){.arena = arena});
}

/* On random boards a restriction seldom costs anything at a size that brute force reaches. */
TEST(no_pruning_loses_an_optimum_under_a_restriction)
{
    static const struct {
        const char *board;
        Restriction restriction;
    } cases[] = {
        {">oooo**\n", WITHOUT_LIGHT_CONDITIONS},
        {">oooo\n", WITHOUT_CONDITIONS},
        {"mode: immediate\n>oooo\n", WITHOUT_RECURSION},
    };
    Arena *arena = arena_new();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const World *board = board_of(arena, cases[i].board);
        Restriction restriction = cases[i].restriction;
        Solution found = solve(arena, board, LOOSE, (SolveOptions){.deadline = INFINITY, .restriction = restriction});
        Solution freer =
            solve(arena, board, LOOSE, (SolveOptions){.deadline = INFINITY, .restriction = restriction - 1});
        assert_true(found.optimal && found.memory > freer.memory);
        for (int size = 1; size <= found.memory; size++)
            assert_int_equal(fewest_steps(board, LOOSE, restriction, size),
                             size == found.memory ? found.steps : INT_MAX);
    }
    arena_free(arena);
}

/* Random boards seldom depend on any one rule of pruning, and these do. */
TEST(no_rule_prunes_too_much)
{
    static const char *const boards[] = {
        "robot: 2,1 west\nooo\n",                          /* a subroutine of two instructions */
        "mode: immediate\nrobot: 2,3 south\noo\n.o\no.\n", /* the only turn is skipped before it is run */
        "robot: 4,3 north\n...o\n*o.X\n.X*.\n",            /* a pose repeats with other lights */
        "mode: immediate\nrobot: 3,1 east\n.Xoooo.\n",     /* recursion with no end */
    };
    for (int i = 0; i < COUNT_OF(boards); i++) {
        Arena *arena = arena_new();
        const World *board = board_of(arena, boards[i]);
        Solution found = smallest(arena, board, LOOSE);
        assert_unbeaten(board, LOOSE, &found, setting("SIZE", USUAL_SIZE) + 1);
        arena_free(arena);
    }
}

/* More such boards, most too slow for brute force. Release 0.1.0 proved their scores with another search. */
TEST(known_optima_are_found)
{
    static const struct {
        const char *board;
        int memory, steps;
    } cases[] = {
        {"robot: 2,2 west\n.oo.\no.oo\n....\n.o..\n", 8, 122},               /* two left turns, the first guarded */
        {"robot: 3,1 east\n.ooo.\n", 7, 11},                                 /* three calls of two instructions */
        {"mode: immediate\nrobot: 2,2 south\n**ooo\n.*.o*\n*o..*\n", 7, 76}, /* a single call, guarded */
        {"robot: 3,2 west\noXo\nooo\n", 8, 27},                              /* two bodies call each other */
        {"robot: 1,1 east\no*\noo\n", 7, 10},                                /* the main program ends with a switch */
        {"robot: 4,1 west\noooo\n", 6, 9},                            /* a call that changes lights and hardly moves */
        {"robot: 4,2 east\no*..o\n*ooo.\n", 8, 66},                   /* a call repeats one that has returned */
        {"mode: immediate\nrobot: 3,1 east\n.*o\nooo\n***\n", 7, 37}, /* a guard of two conditions */
        {"mode: immediate\nrobot: 2,2 east\noo\no.\n", 5, 12},        /* a step that first meets a wall */
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Arena *arena = arena_new();
        Solution found = smallest(arena, board_of(arena, cases[i].board), (Limits){.max_steps = 300, .max_depth = 300});
        assert_true(found.optimal);
        assert_int_equal(found.memory, cases[i].memory);
        assert_int_equal(found.steps, cases[i].steps);
        arena_free(arena);
    }
}

/* The steps of a row of conditions and the instruction after it. Adds the kind to those that it runs at or skips. */
static int steps_of_row(const int *codes, int length, Kind ahead, Guard *guard)
{
    int steps = 0;
    int at = 0;
    for (; at < length; steps++)
        at += condition_holds(codes[at], ahead) ? 1 : 2;
    *(at == length ? &guard->runs : &guard->skips) |= 1 << ahead;
    return steps + (at == length);
}

static void assert_guard_beats(const int *codes, int length, int kinds, const int *visits)
{
    Guard guard = {0};
    long long steps = 0;
    for (Kind kind = KIND_EMPTY; kind < KIND_COUNT; kind++)
        steps += visits[kind] * steps_of_row(codes, length, kind, kinds >> kind & 1 ? &guard : &(Guard){0});
    if (!guard.runs)
        return;
    long long claimed = 0;
    Conditions chosen = guard_conditions(guard, visits, &claimed);
    Guard done = {0};
    long long taken = 0;
    for (Kind kind = KIND_EMPTY; kind < KIND_COUNT; kind++)
        taken += visits[kind] * steps_of_row(chosen.codes, chosen.length, kind, &done);
    assert_false(done.runs & guard.skips || done.skips & guard.runs);
    assert_int_equal(claimed, taken);
    assert_true(chosen.length <= length && taken <= steps);
}

/* Programs with long rows are too large for brute force, so rows are tried alone, known at each set of kinds. */
TEST(no_row_of_conditions_is_shorter_or_faster_than_its_guard)
{
    enum { LONGEST_ROW = LONGEST_GUARD + 1 };
    unsigned seed = 1;
    for (int length = 0, rows = 1; length <= LONGEST_ROW; length++, rows *= CONDITION_COUNT)
        for (int row = 0; row < rows; row++) {
            int codes[LONGEST_ROW];
            for (int i = 0, rest = row; i < length; i++, rest /= CONDITION_COUNT)
                codes[i] = CODE_CONDITION + rest % CONDITION_COUNT;
            for (int kinds = 1; kinds <= ALL_KINDS; kinds++) {
                int visits[KIND_COUNT];
                for (Kind kind = KIND_EMPTY; kind < KIND_COUNT; kind++)
                    visits[kind] = random_below(&seed, 10);
                assert_guard_beats(codes, length, kinds, visits);
            }
        }
}

TEST(the_least_time_is_that_of_the_shortest_plain_program)
{
    for (unsigned seed = 1, left = 30; left > 0;) {
        Arena *arena = arena_new();
        const World *board = random_board(arena, &seed);
        Solution found =
            solve(arena, board, (Limits){.max_steps = STEPS}, (SolveOptions){.for_time = true, .deadline = INFINITY});
        if (found.text && found.steps <= 6) {
            assert_true(found.optimal);
            for (int size = 1; size < found.steps; size++)
                assert_int_equal(fewest_steps_for_layout(&(Trial){board, LOOSE, .starts = {0, size}}, 0), INT_MAX);
            left--;
        }
        arena_free(arena);
    }
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pruning_loses_an_optimum),
        cmocka_unit_test(no_pruning_loses_an_optimum_under_tight_limits),
        cmocka_unit_test(no_pruning_loses_an_optimum_under_a_restriction),
        cmocka_unit_test(no_rule_prunes_too_much),
        cmocka_unit_test(known_optima_are_found),
        cmocka_unit_test(no_row_of_conditions_is_shorter_or_faster_than_its_guard),
        cmocka_unit_test(the_least_time_is_that_of_the_shortest_plain_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
