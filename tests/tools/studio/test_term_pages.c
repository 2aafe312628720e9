/* A teacher grades a term, holds a contest, and has the solver fill in the pars. */
#include "tests/support/studio_driver.h"

static void put_in(const char *folder, const char *name, const char *text)
{
    assert_true(folder_make(folder));
    put(folder_path(arena, folder, name), text);
}

TEST(one_button_grades_every_level)
{
    put_in("7A/Eva", "01-primera-luz.robotin", "e");
    put_in("7A/Jan", "02-la-esquina.robotin", "a");
    press("For teachers");
    press("robotin");
    press("Grade all levels…");
    choose_folder("7A");
    AWAIT(says("success", "7A - marks for robotin"));
    assert_non_null(strstr(text_of("7A - marks for robotin/index.html"), "Who is stuck"));
    press("Show to the class");
    assert_true(shows("Play"));
}

TEST(a_folder_of_exercises_is_graded_and_ranked)
{
    put_in("contest/near", "a.txt", ">o\n");
    put_in("contest/far", "a.txt", ">.o\n");
    put_in("contest/draft", "a.txt", ">..\n");
    put_in("7B/Eva", "near.robotin", "a e");
    put_in("7B/Jan", "far.robotin", "a a e");
    press("For teachers");
    DROP("contest");
    choose_folder("7B");
    AWAIT(shows("Rank by time"));
    press("Rank by time");
    AWAIT(shows("Rank by time"));
    assert_non_null(strstr(text_of("7B - marks for contest/index.html"), "proved best"));
    assert_says("warning", "not ready: draft.");
}

static void open_requirements(const char *folder, const char *board)
{
    put_in(folder, "a.txt", board);
    press("For teachers");
    DROP(folder);
    press("Requirements");
}

#define IMMEDIATE "Immediate mode: a board is solved as soon as every light is on"

TEST(the_solver_fills_in_the_pars_for_the_mode)
{
    open_requirements("lights", ">ooooo\n");
    press(IMMEDIATE);
    assert_true(zone(IMMEDIATE)->lit);
    press("Fill in both from the solver");
    AWAIT(says("success", "Commands: 4 (proved best). Time: 10 (proved best)."));
    AWAIT(strcmp(text_of("lights/exercise.ini"), "mode: immediate\npar-memory: 4\npar-time: 10\n") == 0);
    press("entry");
    write_keys("s1");
    AWAIT(strstr(text_of("lights/exercise.ini"), "entry: s1\n"));
    assert_false(shows("success"));
}

TEST(a_long_search_ends_when_its_step_is_left)
{
    open_requirements("hard", ">o.oX.o.o\n.Xo..oXo.\no.o.X..oo\n.oX.o.o.X\no..o.Xo.o\n");
    press("Fill in both from the solver");
    assert_true(says("info", "The solver is looking"));
    press("Statement");
    assert_null(strstr(text_of("hard/exercise.ini"), "par-"));
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(one_button_grades_every_level),
        CASE(a_folder_of_exercises_is_graded_and_ranked),
        CASE(the_solver_fills_in_the_pars_for_the_mode),
        CASE(a_long_search_ends_when_its_step_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
