#include "tests/support/unit.h"

static World *goal_for_any_world(Arena *arena, int width, int height)
{
    World *goal = world_new(arena, KAREL_LANGUAGE_KAREL, width, height);
    memset(goal->squares, SQUARE_ANY, (size_t)width * (size_t)height);
    goal->any_robot = goal->any_heading = true;
    return goal;
}

/* The editor can resize a world under its goal. */
TEST(a_goal_of_another_size_is_never_met)
{
    Arena *arena = arena_new();
    const World *goal = goal_for_any_world(arena, 3, 2);
    for (int width = 1; width <= 6; width++)
        for (int height = 1; height <= 6; height++) {
            const char *mismatch =
                goal_mismatch(arena, (Goals){&goal, 1, 1}, world_new(arena, goal->language, width, height));
            if (width == 3 && height == 2)
                assert_null(mismatch);
            else
                assert_true(mismatch && strstr(mismatch, "this goal is 3 wide and 2 high"));
        }
    arena_free(arena);
}

TEST(a_goal_that_is_met_needs_no_memory)
{
    Arena *arena = arena_new();
    World *world = world_new(arena, KAREL_LANGUAGE_KAREL, 3, 2);
    const World *goals[] = {world_copy(arena, world), goal_for_any_world(arena, 1, 1), goal_for_any_world(arena, 3, 2)};
    world->squares[0] = 1;
    assert_null(goal_mismatch(NULL, (Goals){goals, .count = COUNT_OF(goals)}, world));
    assert_string_equal(goal_mismatch(arena, (Goals){goals, .count = 2}, world),
                        "square 1,1 has 1 mark, but should have nothing");
    arena_free(arena);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_of_another_size_is_never_met),
        cmocka_unit_test(a_goal_that_is_met_needs_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
