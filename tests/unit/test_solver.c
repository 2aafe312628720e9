/* The solver against brute force, which tries every program and skips only those that differ in instructions that
 * are never run. SIZE and BOARDS set how far. */
#include "compiler/solve/solve.h"
#include "runtime/world/world_file.h"
#include "tests/unit/unit.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SUBROUTINES = 2, LONGEST = 8, STEPS = 60, MOST_SQUARES = 12 };

typedef struct {
    const World *board;
    int code[LONGEST], starts[MOST_SUBROUTINES + 2];
    karel_square squares[MOST_SQUARES];
    Point at;
    Heading heading;
    int steps, unlit;
    int reached[LONGEST], reached_count; /* in the order in which they were first run */
    unsigned reached_set;
} Trial;

static karel_square *square_at(Trial *trial, Point point)
{
    return world_contains(trial->board, point) ? &trial->squares[(point.y - 1) * trial->board->width + point.x - 1]
                                               : NULL;
}

/* False once the run is over, won or too long. */
static bool run_body(Trial *trial, int body)
{
    static const karel_square sought[] = {KAREL_WALL, KAREL_LIGHT_ON, KAREL_LIGHT_OFF};
    for (int i = trial->starts[body]; i < trial->starts[body + 1]; i++) {
        int code = trial->code[i];
        if (!(trial->reached_set >> i & 1))
            trial->reached[trial->reached_count++] = i;
        trial->reached_set |= 1U << i;
        karel_square *here = square_at(trial, trial->at);
        const karel_square *next = square_at(trial, point_ahead(trial->at, trial->heading));
        int ahead = next ? *next : KAREL_WALL;
        if (++trial->steps > STEPS || (code >= CODE_CALL && !run_body(trial, 1 + code - CODE_CALL)))
            return false;
        if (code >= CODE_CONDITION && code < CODE_CALL)
            i += (ahead == sought[(code - CODE_CONDITION) / 2]) == code % 2;
        else if (code == CODE_FORWARD && ahead != KAREL_WALL)
            trial->at = point_ahead(trial->at, trial->heading);
        else if (code == CODE_LEFT || code == CODE_RIGHT)
            trial->heading = heading_turned(trial->heading, code == CODE_LEFT ? 1 : -1);
        else if (code == CODE_SWITCH && KAREL_SWITCH(*here, trial->unlit) && trial->board->immediate)
            return false;
    }
    return true;
}

/* Counts like an odometer whose last wheel is the instruction that was reached last. */
static bool next_program(Trial *trial, int subroutines)
{
    for (int i = trial->reached_count - 1; i >= 0; i--) {
        int *code = &trial->code[trial->reached[i]];
        *code = (*code + 1) % (CODE_CALL + subroutines);
        if (*code)
            return true;
    }
    return false;
}

static int fewest_steps_for_layout(Trial *trial, int subroutines)
{
    const World *board = trial->board;
    int unlit = world_count(board, KAREL_LIGHT_OFF);
    int fewest = INT_MAX;
    do {
        memcpy(trial->squares, board->squares, (size_t)board->width * (size_t)board->height);
        trial->at = board->robot;
        trial->heading = board->heading;
        trial->steps = trial->reached_count = 0;
        trial->reached_set = 0;
        trial->unlit = unlit;
        run_body(trial, 0);
        if (trial->unlit == 0 && trial->steps <= STEPS && trial->steps < fewest)
            fewest = trial->steps;
    } while (next_program(trial, subroutines));
    return fewest;
}

static int fewest_steps(const World *board, int size)
{
    int fewest = INT_MAX;
    for (int first = 1; first <= size; first++)
        for (int second = first == size ? size : first + 1; second <= size; second++) {
            Trial trial = {board, .starts = {0, first, second, size}};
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

static Solution smallest(Arena *arena, const World *board)
{
    return solve(arena, board, (Limits){.max_steps = STEPS, .max_depth = STEPS}, (SolveOptions){.deadline = INFINITY});
}

static void assert_unbeaten(const World *board, const Solution *found, int largest)
{
    assert_true(found->optimal);
    for (int size = 1; size <= largest && size <= found->memory; size++) {
        int steps = fewest_steps(board, size);
        if (steps != (size == found->memory ? found->steps : INT_MAX))
            fail_msg("memory %d and time %d against\n%son\n%s", size, steps, found->text,
                     world_text(arena_new(), board));
    }
}

TEST(no_pruning_loses_an_optimum)
{
    int largest = setting("SIZE", 6);
    for (unsigned seed = 1, left = (unsigned)setting("BOARDS", 30); left > 0;) {
        Arena *arena = arena_new();
        const World *board = random_board(arena, &seed);
        Solution found = smallest(arena, board);
        /* A lost optimum shows as an answer that is too large, so those just past the size are checked too. */
        if (found.text && found.memory >= largest && found.memory <= largest + 1) {
            assert_unbeaten(board, &found, largest);
            left--;
        }
        arena_free(arena);
    }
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
        const World *board = world_read_any(source_of_text(arena, "board", boards[i]), &(Diagnostics){.arena = arena});
        Solution found = smallest(arena, board);
        assert_unbeaten(board, &found, LONGEST - 1);
        arena_free(arena);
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
                assert_int_equal(fewest_steps_for_layout(&(Trial){board, .starts = {0, size}}, 0), INT_MAX);
            left--;
        }
        arena_free(arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pruning_loses_an_optimum),
        cmocka_unit_test(no_rule_prunes_too_much),
        cmocka_unit_test(the_least_time_is_that_of_the_shortest_plain_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
