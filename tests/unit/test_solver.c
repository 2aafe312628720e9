/* The solver against brute force, which tries every program and prunes nothing. SIZE and BOARDS set how far. */
#include "compiler/solve/solve.h"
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

static int fewest_steps_for_layout(Trial *trial, int size, int subroutines)
{
    const World *board = trial->board;
    int unlit = world_count(board, KAREL_LIGHT_OFF);
    int fewest = INT_MAX;
    memset(trial->code, 0, sizeof trial->code);
    for (int carry = 0; carry < size;) {
        memcpy(trial->squares, board->squares, (size_t)board->width * (size_t)board->height);
        trial->at = board->robot;
        trial->heading = board->heading;
        trial->steps = 0;
        trial->unlit = unlit;
        run_body(trial, 0);
        if (trial->unlit == 0 && trial->steps <= STEPS && trial->steps < fewest)
            fewest = trial->steps;
        for (carry = 0; carry < size && ++trial->code[carry] == CODE_CALL + subroutines; carry++)
            trial->code[carry] = 0;
    }
    return fewest;
}

static int fewest_steps(const World *board, int size)
{
    int fewest = INT_MAX;
    for (int first = 1; first <= size; first++)
        for (int second = first == size ? size : first + 1; second <= size; second++) {
            Trial trial = {board, .starts = {0, first, second, size}};
            int steps = fewest_steps_for_layout(&trial, size, (first < size) + (second < size));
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

TEST(no_pruning_loses_an_optimum)
{
    int largest = setting("SIZE", 5);
    int with_calls = 0;
    for (unsigned seed = 1, left = (unsigned)setting("BOARDS", 30); left > 0;) {
        Arena *arena = arena_new();
        const World *board = random_board(arena, &seed);
        Solution found =
            solve(arena, board, (Limits){.max_steps = STEPS, .max_depth = STEPS}, (SolveOptions){.deadline = INFINITY});
        /* A lost optimum shows as an answer that is too large, so those just past the size are checked too. */
        if (found.text && found.memory >= largest && found.memory <= largest + 1) {
            assert_true(found.optimal);
            for (int size = 1; size <= largest; size++)
                assert_int_equal(fewest_steps(board, size), size == found.memory ? found.steps : INT_MAX);
            with_calls += strchr(found.text, ':') != NULL;
            left--;
        }
        arena_free(arena);
    }
    assert_true(with_calls > 0);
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
                assert_int_equal(fewest_steps_for_layout(&(Trial){board, .starts = {0, size}}, size, 0), INT_MAX);
            left--;
        }
        arena_free(arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pruning_loses_an_optimum),
        cmocka_unit_test(the_least_time_is_that_of_the_shortest_plain_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
