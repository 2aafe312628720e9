/* A teacher's way through the studio, from the first page on. This program is its own grader and compiler of C. */
#include "tests/support/studio_driver.h"
#include "tools/school/grade/grade.h"

#include <math.h>

#define RIGHT "DOKUD NENI ZED\nKROK\nKONEC\nPOLOZ"
#define COUNTS "OPAKUJ 9\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\nPOLOZ\n"

static const char *in_exercise(const char *name)
{
    return arena_printf(arena, "%s/teaching/Wall/%s", getenv("KARELC_HOME"), name);
}

static Check checked(const char *program, const char *path)
{
    Setup *setup = setup_new();
    Exercise exercise =
        exercise_load(path, (ExerciseOptions){.with_goals = true}, &default_run_options, &setup->diagnostics);
    Checker *checker = checker_new(&exercise, default_check_options, &setup->diagnostics);
    assert_int_equal(setup->diagnostics.errors, 0);
    Compilation compilation = compilation_new();
    compilation_aim(&compilation, put("answer.karel", program), NULL);
    Check *check = check_start(checker, setup, check_compile_file(&compilation, setup));
    assert_true(check_continue(check, INFINITY));
    Check verdict = {.right = check->right, .points = check->points};
    setup_free(setup);
    return verdict;
}

TEST(an_exercise_is_made_from_nothing_and_handed_out)
{
    assert_true(folder_make("out"));
    put("out/Wall.zip", "somebody's");
    notes_set(&studio.pupil.settings, "hand-out-folder", "out");
    press("For teachers");
    press("New, for Karel");
    write_keys("Wall\nWalk to the wall.\nPut a mark.");
    press("hint");
    write_keys("Look first.\nDOKUD");
    press("Hand out and grade");
    AWAIT(says("error", "Add a world"));

    press("Worlds");
    press("Add a world");
    assert_true(zone("world-2")->lit);
    click(spot_in("world", 4.5 / 7, 3.5 / 4));
    AWAIT(strcmp(text_of(in_exercise("world-2.txt")), ".......\n.......\n.......\n>...X..\n") == 0);
    press("Solution");
    retype("KROK\nKROK\nKROK\nKROK");
    AWAIT(says("error", "walked into a wall"));
    retype(RIGHT);
    AWAIT(strstr(text_of(in_exercise("solution.karel")), "DOKUD NENI ZED\n  KROK\nKONEC\nPOLOZ"));

    press("Patterns");
    press("Corridors");
    AWAIT(says("success", "every world tried (30)"));
    retype("a: . 5\nrepeat: column 1, 1-9 times\na");
    AWAIT(says("error", "fails in this world"));
    retype("repeat: column 1, 1-12 times\n.");
    AWAIT(says("success", "every world tried (12)"));
    press("Requirements");
    press("a loop");
    press("Hand out and grade");
    AWAIT(says("success", "ready"));
    press("Save the hand-out…");
    press("Choose this folder");
    AWAIT(says("success", "Wall (2).zip"));
    press("Try it as a pupil");
    AWAIT(says("task", "Use a loop."));
    press_with_ctrl(SDLK_q);
    assert_true(driven->done);

    assert_string_equal(text_of("out/Wall.zip"), "somebody's");
    assert_string_equal(text_of(in_exercise("exercise.ini")),
                        "language: karel\ntitle: Wall\nstatement: Walk to the wall.\n\n  Put a mark.\n"
                        "hint: Look first.\nhint: DOKUD\nmust-use: loop\n");
    assert_true(checked(COUNTS, "out/Wall (2).zip").right);
    assert_true(checked(COUNTS, in_exercise(".")).points == 5);
}

TEST(programs_in_c_are_graded_and_shown)
{
    assert_true(folder_make("7A/Eva"));
    put("7A/Eva/a.c",
        "#include <karel.h>\n#include <stdio.h>\nvoid karel_main(void) { puts(\"Eva\"); karel_turn_left(); }\n");
    press("For teachers");
    press("c");
    press("a-variable");
    choose_folder("7A");
    AWAIT(shows("Show to the class"));
    press("Show to the class");
    press("Play");
    AWAIT(shows("error"));
    press_with_ctrl(SDLK_q);
    assert_true(driven->done);
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(an_exercise_is_made_from_nothing_and_handed_out),
        CASE(programs_in_c_are_graded_and_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
