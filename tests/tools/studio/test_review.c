/* The teacher's choices, made in the studio. This program is its own worker. */
#include "tests/support/studio_driver.h"
#include "tools/studio/teach/teach.h"

#define TO_WALL "DOKUD NENI ZED\nKROK\nKONEC\nPOLOZ\n"
#define STEP_BACK "VLEVO-VBOK\nVLEVO-VBOK\nKDYZ NENI ZED\nKROK\nKONEC\n"

static const char *class_folder;

static const char *in_class(const char *name)
{
    return arena_printf(arena, "%s/7A/%s", class_folder, name);
}

static void new_class(const char *folder)
{
    class_folder = folder;
    assert_true(folder_make(in_class("Eva")) && folder_make(in_class("Jan")));
}

static void grade_by(const char *exercise)
{
    const char *class = in_class("");
    assert_true(marking_open(&studio, exercise, (Paths){&class, .count = 1}));
    AWAIT(says("success", "The report is in"));
    press("Look at each pupil, and set marks");
}

static void grade(void)
{
    grade_by("04-to-the-wall");
}

static void grade_afresh(void)
{
    restart();
    grade();
}

static void set_mark(const char *pupil, const char *mark)
{
    press(pupil);
    type(mark);
    press_key(SDLK_RETURN);
}

static const char *overview(void)
{
    return text_of(arena_printf(arena, "%s/7A - marks for 04-to-the-wall/index.html", class_folder));
}

TEST(a_typed_mark_counts_without_enter)
{
    new_class("typed");
    put(in_class("Eva/a.txt"), "POLOZ\n");
    put(in_class("Jan/a.txt"), "KROK\n");
    grade();
    press("Eva");
    press("All pupils");
    assert_false(says("Eva", "*"));
    press("Eva");
    type("7");
    press("All pupils");
    assert_says("Eva", "7*");
    press("Jan");
    type("4");
    press("go back");
    grade_afresh();
    assert_says("Jan", "4*");
}

TEST(a_set_mark_reaches_the_report_survives_and_lapses)
{
    new_class("set");
    put(in_class("Eva/a.txt"), "POLOZ\n");
    put(in_class("Jan/a.docx"), "PK");
    grade();
    set_mark("Eva", "11");
    assert_true(says("warning", "from 0 to 10"));
    press("All pupils");
    set_mark("Eva", "6,5");
    set_mark("Jan", "8");
    press("go back");
    assert_true(strstr(overview(), "6.5*") && strstr(overview(), "8*"));

    grade_afresh();
    assert_says("Eva", "6.5*");
    put(in_class("Eva/a.txt"), "POLOZ\nPOLOZ\n");
    put(in_class("Jan/a.docx"), "PK, and more");
    grade_afresh();
    assert_false(says("Eva", "*") || says("Jan", "*"));
    assert_true(says("warning", "Eva: your choice about a.txt has lapsed"));
    press("Forget what has lapsed");
    assert_null(strstr(text_of("set/" CHOICES_FILE), "Eva"));
}

TEST(a_set_mark_keeps_its_share_when_the_points_change)
{
    new_class("scaled");
    put(in_class("Eva/a.txt"), "KROK\n");
    assert_true(folder_make("own"));
    put("own/a.txt", ">.\n");
    put("own/a.goal.txt", "1.\n");
    put("own/exercise.ini", "points: 10\n");
    grade_by("own");
    set_mark("Eva", "9");
    put("own/exercise.ini", "points: 5\n");
    restart();
    grade_by("own");
    assert_says("Eva", "4.5*");
}

TEST(one_of_a_pupils_files_counts_until_another_comes)
{
    new_class("files");
    put(in_class("Eva/a.txt"), "KROK\n");
    put(in_class("Eva/b.txt"), TO_WALL);
    grade();
    press("Eva (b.txt)");
    press("Count only this file");
    grade_afresh();
    assert_true(shows("Eva (b.txt)") && !shows("Eva (a.txt)"));
    press("Eva (b.txt)");
    press("Take my choice back");
    press("Eva (a.txt)");
    press("Count only this file");
    assert_false(shows("Eva (b.txt)"));
    put(in_class("Eva/c.txt"), "POLOZ\n");
    grade_afresh();
    assert_true(shows("Eva (b.txt)") && says("warning", "has lapsed"));
}

TEST(an_accepted_answer_makes_its_like_right_too)
{
    new_class("accepted");
    put(in_class("Eva/a.txt"), TO_WALL STEP_BACK);
    put(in_class("Jan/a.txt"), "PRIKAZ JDI\n" TO_WALL "KONEC\nJDI\n" STEP_BACK);
    grade();
    press("Eva");
    press("Show to the class");
    press("go back");
    press("Accept as one more solution");
    AWAIT(says("success", "The report is in"));
    press("Look at each pupil, and set marks");
    assert_says("Jan", "Jan: 10. The teacher has accepted");
    put(in_class("Eva/a.txt"), TO_WALL);
    grade_afresh();
    assert_false(says("Jan", "Jan: 10"));
}

TEST(an_answer_that_crashes_in_a_later_world_is_not_accepted)
{
    new_class("crashes");
    put(in_class("Eva/a.txt"),
        "OPAKUJ 50\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\nKDYZ NENI ZED\nZVEDNI\nKONEC\n" STEP_BACK);
    grade();
    press("Eva");
    press("Accept as one more solution");
    AWAIT(says("success", "The report is in"));
    assert_non_null(strstr(overview(), "does not end well in every world"));
}

TEST(choices_from_elsewhere_are_dropped_on_the_marks)
{
    new_class("here");
    put(in_class("Eva/a.txt"), "POLOZ\n");
    grade();
    set_mark("Eva", "3");
    new_class("there");
    put(in_class("Eva/a.txt"), "POLOZ\n");
    grade_afresh();
    press("go back");
    DROP("here/" CHOICES_FILE);
    AWAIT(strstr(overview(), "3*"));
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(a_typed_mark_counts_without_enter),
        CASE(a_set_mark_reaches_the_report_survives_and_lapses),
        CASE(a_set_mark_keeps_its_share_when_the_points_change),
        CASE(one_of_a_pupils_files_counts_until_another_comes),
        CASE(an_accepted_answer_makes_its_like_right_too),
        CASE(an_answer_that_crashes_in_a_later_world_is_not_accepted),
        CASE(choices_from_elsewhere_are_dropped_on_the_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
