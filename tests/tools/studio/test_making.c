/* A teacher's way through the studio, from the first page on. This program is its own grader and compiler of C. */
#include "tests/support/studio_driver.h"
#include "tools/school/grade/grade.h"
#include "tools/school/report/report.h"
#include "tools/studio/teach/steps.h"

#include <math.h>

#define RIGHT "DOKUD NENI ZED\nKROK\nKONEC\nPOLOZ"
#define COUNTS "OPAKUJ 9\nKDYZ NENI ZED\nKROK\nKONEC\nKONEC\nPOLOZ\n"
#define FRAME "OPAKUJ 4\nDOKUD NENI ZED\nPOLOZ\nKROK\nKONEC\nVLEVO-VBOK\nKONEC\n"
#define OTHER_FRAME "OPAKUJ 4\nDOKUD NENI ZED\nKROK\nKDYZ NENI ZNACKA\nPOLOZ\nKONEC\nKONEC\nVLEVO-VBOK\nKONEC\n"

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
    AWAIT(says("success", "every world tried (29)"));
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
    assert_false(file_exists(pupil_path(&studio.pupil, arena, "exercises", "Wall", ".zip")));
    press_with_ctrl(SDLK_q);
    assert_true(driven->done);

    assert_string_equal(text_of("out/Wall.zip"), "somebody's");
    assert_string_equal(text_of(in_exercise("exercise.ini")),
                        "language: karel\ntitle: Wall\nstatement: Walk to the wall.\n\n  Put a mark.\n"
                        "hint: Look first.\nhint: DOKUD\nmust-use: loop\n");
    assert_true(checked(COUNTS, "out/Wall (2).zip").right);
    assert_true(checked(COUNTS, in_exercise(".")).points == 5);
}

static void open_frame(const char *folder)
{
    assert_true(folder_make(folder));
    put(folder_path(arena, folder, "a.txt"), "....\n....\n>...\n");
    put(folder_path(arena, folder, "b.txt"), "...\n...\n>..\n");
    put(folder_path(arena, folder, "solution.karel"), FRAME);
    maker_open(&studio, folder);
}

static Exercise loaded(const char *path)
{
    Diagnostics diagnostics = {.arena = arena};
    Exercise exercise = exercise_load(path, (ExerciseOptions){.with_goals = true}, &default_run_options, &diagnostics);
    assert_int_equal(diagnostics.errors, 0);
    return exercise;
}

static const char *hand_out_of(const char *path)
{
    Exercise exercise = loaded(path);
    ZipMembers members = hand_out_members(arena, &exercise);
    const char *all = "";
    ARRAY_EACH (const ZipMember, member, members)
        all = arena_printf(arena, "%s[%s]%.*s", all, member->name, (int)member->bytes.size, member->bytes.start);
    return all;
}

TEST(rooms_one_square_wide_are_warned_of_and_left_out_with_two_clicks)
{
    assert_true(folder_make("frame"));
    put("frame/any.pattern", "; šířka\r\nrepeat: column 1, 1-15 times\r\nrepeat: row 1, 1 – 1\r\n.\r\n");
    open_frame("frame");
    press("Hand out and grade");
    AWAIT(says("warning", "any: This has worlds one square wide") && says("info", "must also end where"));
    assert_false(checked(OTHER_FRAME, "frame").right);
    press("Patterns");
    press("Raise the least");
    Rect lower = {0};
    ARRAY_EACH (const Zone, each, driven->zones)
        if (each->area.name && strcmp(each->area.name, "Raise the least") == 0)
            lower = each->rect;
    click(rect_centre(lower));
    assert_false(says("warning", "one square wide"));
    press("Hand out and grade");
    assert_string_equal(text_of("frame/any.pattern"),
                        "; šířka\r\nrepeat: column 1, 2-15 times\r\nrepeat: row 1, 2-2\r\n.\r\n");
    assert_true(checked(OTHER_FRAME, "frame").right);
    assert_non_null(strstr(hand_out_of("frame"), "The robot must end where he started."));
}

static bool is_at_edge(int place, int size, int edge)
{
    return edge == 2 || place == (edge == 1 ? 1 : size);
}

TEST(starters_put_the_robot_as_the_worlds_on_show_do)
{
    static const int numbers[] = {1, 2, 3, 6}; /* two corridors, rooms and mazes */
    for (int way = 0; way < 9 * HEADING_COUNT; way++) {
        World *shown = world_new(arena, KAREL_LANGUAGE_KAREL, 3, 3);
        shown->robot = shown->home = (Point){1 + way % 3, 1 + way / 3 % 3};
        shown->heading = (Heading)(way / 9);
        Exercise exercise = {.tasks = {&(Task){.world = shown}, 1, 1}};
        for (int i = 0; i < COUNT_OF(numbers); i++) {
            const Source *text = source_of_text(arena, "", starter_text(arena, &exercise, numbers[i]));
            const Pattern *pattern = pattern_read(text, &(Diagnostics){.arena = arena});
            assert_non_null(pattern);
            assert_int_equal(pattern_shortest_side(pattern), i < 2 ? 1 : 2);
            Sequence *sequence = sequence_new(arena, pattern, 5, 20);
            const World *world = NULL;
            for (int number = 0; (world = sequence_world(sequence, number)); number++) {
                assert_int_equal(world->heading, shown->heading);
                assert_true(is_at_edge(world->robot.x, world->width, shown->robot.x));
                assert_true(is_at_edge(world->robot.y, world->height, shown->robot.y));
                assert_true(shown->robot.x == 2 || shown->robot.y == 2 || point_equal(world->home, world->robot));
            }
        }
    }
}

TEST(a_hidden_world_counts_and_is_not_handed_out)
{
    open_frame("hidden");
    const char *only_a =
        "OPAKUJ 2\nOPAKUJ 3\nPOLOZ\nKROK\nKONEC\nVLEVO-VBOK\nOPAKUJ 2\nPOLOZ\nKROK\nKONEC\nVLEVO-VBOK\nKONEC\n";
    press("Worlds");
    press("b");
    press("Hidden from pupils");
    assert_true(zone("b (hidden)")->lit);
    press("Wider");
    press("Wider");
    press("Patterns");
    assert_true(shows("Rooms"));
    press("Hand out and grade");
    AWAIT(says("success", "ready") && !says("warning", "single world"));
    assert_string_equal(text_of("hidden/b.hidden.pattern"), ".....\n.....\n>....\n");
    assert_true(checked(only_a, "hidden").points == 5 && checked(OTHER_FRAME, "hidden").right);
    assert_null(strstr(hand_out_of("hidden"), "/b."));

    press("Try it as a pupil");
    assert_false(shows("world 2 "));
    replace_program(only_a);
    press("Check");
    assert_says("error", "a new world");
    press("go back");

    press("Worlds");
    press("b (hidden)");
    press("Hidden from pupils");
    press("Hand out and grade");
    assert_non_null(strstr(hand_out_of("hidden"), "[hidden/b.goal.txt]robot: 1,1\n11111\n"));
    assert_false(file_exists("hidden/b.hidden.pattern"));
}

TEST(a_square_that_does_not_matter_outlasts_changes_of_the_world_and_its_hiding)
{
    const char *untidy = FRAME "POLOZ\n";
    open_frame("any");
    press("Solution");
    click(spot_in("a.txt", 0.1, 0.9));
    click(spot_in("a.txt", 0.9, 0.1));
    AWAIT(strstr(text_of("any/a.goal.txt"), "111?\n1..1\n?111\n"));
    click(spot_in("a.txt", 0.9, 0.1));
    press("Worlds");
    press("Wider");
    press("b");
    assert_non_null(strstr(text_of("any/a.goal.txt"), "11111\n1...1\n?1111\n"));
    press("Hidden from pupils");
    press("Hand out and grade");
    AWAIT(says("warning", "every square is checked"));
    assert_true(checked(untidy, "any").points == 5);
    press("Solution");
    click(spot_in("b.hidden.pattern", 0.1, 0.9));
    assert_true(checked(untidy, "any").right);
    click(spot_in("a.txt", 0.1, 0.9));
    assert_string_equal(text_of("any/a.txt"), ".....\n.....\n>....\n");
}

TEST(a_copy_of_each_level_asks_for_the_same)
{
    Levels levels = course_levels_to_write(arena);
    ARRAY_EACH (const Level, level, levels) {
        const char *folder = arena_printf(arena, "copies/%s", level->name);
        assert_true(folder_make(folder));
        ZipMembers files = level_copy(arena, level, "Mine");
        ARRAY_EACH (const ZipMember, file, files)
            assert_true(file_write(folder_path(arena, folder, file->name), file->bytes.start, file->bytes.size, false));
        Exercise copy = loaded(folder);
        Exercise original = loaded(level->name);
        assert_string_equal(exercise_title(&copy), "Mine");
        assert_string_equal(exercise_statement(&copy), exercise_statement(&original));
        assert_int_equal(exercise_hints(&copy).count, exercise_hints(&original).count);
        assert_int_equal(copy.patterns.count, original.patterns.count);
        assert_int_equal(copy.tasks.count, original.tasks.count);
        for (int i = 0; i < copy.tasks.count; i++) {
            const Task *one = &copy.tasks.items[i];
            const Task *other = &original.tasks.items[i];
            assert_string_equal(world_text_with_goals(arena, one->world, one->goals),
                                world_text_with_goals(arena, other->world, other->goals));
        }
    }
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

TEST(a_pupil_begins_with_the_starting_program)
{
    open_frame("begun");
    press("Starting program");
    press("Hand out and grade");
    assert_false(file_exists("begun/start.karel"));
    press("Starting program");
    write_keys("POLOZ");
    press("Hand out and grade");
    assert_non_null(strstr(hand_out_of("begun"), "[begun/start.karel]POLOZ"));
    AWAIT(says("success", "ready"));
    press("Try it as a pupil");
    assert_string_equal(typed(), text_of("begun/start.karel"));
}

TEST(the_goals_of_a_copy_follow_its_solution)
{
    press("For teachers");
    press("copy three-steps");
    retype("Wall\n");
    press("Solution");
    retype("KROK\n");
    press("Hand out and grade");
    AWAIT(says("success", "ready"));
    assert_true(checked("KROK\n", in_exercise(".")).right);
}

TEST(a_par_that_the_solution_misses_and_goals_that_ask_nothing_are_warned_of)
{
    press("For teachers");
    press("copy three-steps");
    retype("Turn\n");
    press("Hand out and grade");
    AWAIT(says("success", "ready"));
    assert_false(says("warning", ""));
    press("Solution");
    retype("VLEVO-VBOK\nVLEVO-VBOK\n");
    press("Requirements");
    press("par-memory");
    retype("1");
    press("Hand out and grade");
    AWAIT(says("warning", "from the start") && says("warning", "its length is 2"));
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(an_exercise_is_made_from_nothing_and_handed_out),
        CASE(rooms_one_square_wide_are_warned_of_and_left_out_with_two_clicks),
        CASE(starters_put_the_robot_as_the_worlds_on_show_do),
        CASE(a_hidden_world_counts_and_is_not_handed_out),
        CASE(a_square_that_does_not_matter_outlasts_changes_of_the_world_and_its_hiding),
        CASE(a_copy_of_each_level_asks_for_the_same),
        CASE(programs_in_c_are_graded_and_shown),
        CASE(a_pupil_begins_with_the_starting_program),
        CASE(the_goals_of_a_copy_follow_its_solution),
        CASE(a_par_that_the_solution_misses_and_goals_that_ask_nothing_are_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
