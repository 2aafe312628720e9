/* Play and Check give one verdict. */
#include "tests/support/studio_driver.h"

static const char WALL[] = "karel/04-to-the-wall", RIGHT[] = "DOKUD NENI ZED\nKROK\nKONEC\nPOLOZ\n";

/* Lets a minute pass. Returns whether there was any confetti. */
static bool watch(void)
{
    bool celebrated = false;
    for (int i = 0; i < 60; i++) {
        studio.ui.screen.tick(&studio, 1);
        settle();
        celebrated |= program_page()->app.celebration > 0 || shows("success");
    }
    return celebrated;
}

static bool play(void)
{
    press_key(SDLK_F5);
    return watch();
}

/* Right in the world on show, by counting its squares. */
static void write_counted_steps(void)
{
    DROP(WALL);
    const Setup *setup = program_page()->app.setup;
    Point from = setup->world->robot;
    Point to = setup->goals.items[0]->robot;
    write_program(WALL,
                  arena_printf(arena, "OPAKUJ %d\nKROK\nKONEC\nPOLOZ\n", abs(to.x - from.x) + abs(to.y - from.y)));
}

TEST(playing_a_right_program_earns_the_stars)
{
    write_program(WALL, RIGHT);
    assert_true(play());
    assert_string_equal(zone("dialog")->words, "Well done!");
    assert_int_equal(pupil_stars(&studio.pupil, WALL), MOST_STARS);
}

TEST(a_run_that_is_right_in_its_own_world_alone_is_never_praised)
{
    write_counted_steps();
    for (int i = 0; i < 2; i++) {
        assert_false(play());
        assert_says("error", "It goes wrong in this world");
        assert_int_not_equal(program_page()->lesson->tab, 0);
        press("world 1 ✓");
    }
    assert_int_equal(pupil_stars(&studio.pupil, WALL), 0);
}

TEST(a_run_that_lacks_what_the_level_asks_for_is_not_praised)
{
    assert_true(folder_make("loop"));
    put("loop/exercise.ini", "must-use: loop\n");
    put("loop/a.txt", ">.\n");
    put("loop/a.goal.txt", ".>\n");
    write_program("loop", "KROK\n");
    assert_false(play());
    assert_string_equal(zone("dialog")->words, "Nearly there!");
}

TEST(a_run_that_goes_wrong_starts_no_check)
{
    write_program(WALL, "VLEVO-VBOK\n");
    assert_false(play());
    assert_null(program_page()->lesson->check);
    assert_int_equal(program_page()->lesson->tabs.items[0].tick, TICK_WRONG);
}

TEST(the_verdict_comes_once_for_each_run)
{
    write_program(WALL, RIGHT);
    press("Check");
    press("Stay here");
    watch();
    assert_false(shows("dialog"));
    press_key(SDLK_F6);
    watch();
    press_key(SDLK_F7);
    watch();
    assert_false(shows("dialog"));
    play();
    assert_true(shows("dialog"));
}

TEST(stepping_to_the_end_is_a_run_too)
{
    write_program("karel/three-steps", "KROK\nKROK\nKROK\n");
    for (int i = 0; i < 3; i++) {
        assert_false(shows("dialog"));
        press_key(SDLK_F7);
        watch();
    }
    assert_int_equal(pupil_stars(&studio.pupil, "karel/three-steps"), MOST_STARS);
}

TEST(c_gets_the_same_verdict_and_is_kept)
{
    const Level *level = course_find(course_levels(arena), "c/a-parameter");
    write_program("c/a-parameter", exercise_file_with_role(&level->files, ROLE_SOLUTION)->bytes.start);
    press_key(SDLK_F5);
    press("End");
    assert_true(watch());
    assert_int_equal(pupil_stars(&studio.pupil, "c/a-parameter"), MOST_STARS);
    press("Stay here");
    watch();
    press("Versions");
    assert_true(shows("The latest that passed"));
}

TEST(outside_a_level_a_goal_that_is_met_is_the_verdict)
{
    DROP(put("p.karel", "KROK\n"), put("p.txt", ">.\n"), put("p.goal.txt", ".>\n"));
    assert_true(play());
}

TEST(play_in_the_worlds_editor_plays)
{
    DROP(put("walk.karel", "KROK\nKROK\n"), put("walk.txt", ">..\n"));
    for (int by_key = 0; by_key < 2; by_key++) {
        press("Edit world");
        assert_true(program_page()->app.editing);
        if (by_key)
            press_key(SDLK_F5);
        else
            press("Run");
        watch();
        assert_non_null(strstr(studio.ui.title, "finished at step 2"));
    }
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(playing_a_right_program_earns_the_stars),
        CASE(a_run_that_is_right_in_its_own_world_alone_is_never_praised),
        CASE(a_run_that_lacks_what_the_level_asks_for_is_not_praised),
        CASE(a_run_that_goes_wrong_starts_no_check),
        CASE(the_verdict_comes_once_for_each_run),
        CASE(stepping_to_the_end_is_a_run_too),
        CASE(c_gets_the_same_verdict_and_is_kept),
        CASE(outside_a_level_a_goal_that_is_met_is_the_verdict),
        CASE(play_in_the_worlds_editor_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
