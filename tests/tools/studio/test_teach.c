/* The teacher's screens without SDL: dropped files, and that nothing is lost. This program is its own worker. */
#include "tests/support/studio_driver.h"
#include "tools/studio/teach/samples_view.h"
#include "tools/studio/teach/steps.h"

#define TO_WALL "DOKUD NENI ZED\nKROK\nKONEC\n"

static void open_exercise(const char *folder, const char *settings)
{
    assert_true(folder_make(folder));
    put(folder_path(arena, folder, "far.txt"), "; mine\n>...\n");
    put(folder_path(arena, folder, "solution.karel"), TO_WALL);
    put(folder_path(arena, folder, SETTINGS_FILE), settings);
    maker_open(&studio, folder);
}

TEST(the_forms_keep_the_rest_of_the_settings)
{
    open_exercise("kept", "; a note\r\nstatement-es: Anda.\r\nstatement: Walk\r\n  on.\r\npoints: 4 ; few\r\n");
    press("title");
    type("Wall; 1");
    press("Show a pupil who is one change from right what to change");
    press("Requirements");
    press("recursion");
    press("go back");
    assert_string_equal(text_of("kept/exercise.ini"),
                        "; a note\r\nstatement-es: Anda.\r\nstatement: Walk\r\n  on.\r\n"
                        "points: 4 ; few\r\ntitle: Wall; 1\r\nrepair: no\r\nmust-use: recursion\r\n");
}

TEST(a_form_follows_an_outside_change)
{
    open_exercise("outside", "title: Old\n");
    put("outside/exercise.ini", "title: New\npoints: 3\n");
    AWAIT(title_has("New"));
    press("title");
    type("er");
    press("Worlds");
    assert_string_equal(text_of("outside/exercise.ini"), "title: Newer\npoints: 3\n");
}

TEST(goals_follow_the_world_and_the_checks_unless_they_were_edited)
{
    open_exercise("goals", "");
    press("Worlds");
    assert_non_null(strstr(text_of("goals/far.goal.txt"), "robot: 4,1\n"));
    press("Wider");
    press("Requirements");
    assert_string_equal(text_of("goals/far.txt"), "; mine\n>....\n");
    press("which way he faces");
    press("Hand out and grade");
    assert_non_null(strstr(text_of("goals/far.goal.txt"), "....>\n"));

    put("goals/far.goal.txt", "..>??\n");
    press("Solution");
    press("Hand out and grade");
    AWAIT(says("warning", "was not made here"));
    assert_string_equal(text_of("goals/far.goal.txt"), "..>??\n");
    press("Make those goals from the solution");
    AWAIT(says("success", "ready"));
    assert_string_equal(text_of("goals/removed/1/far.goal.txt"), "..>??\n");
}

TEST(goals_follow_each_save_with_no_step_left)
{
    open_exercise("prompt", "");
    press("Solution");
    retype("KROK\n");
    AWAIT(strstr(text_of("prompt/far.goal.txt"), "robot: 2,1\n"));
    assert_string_equal(text_of("prompt/solution.karel"), "KROK\n");
    press("Worlds");
    press("Wider");
    AWAIT(strstr(text_of("prompt/far.goal.txt"), ".....\n"));
}

TEST(goals_that_a_kill_left_stale_are_made_again_on_opening)
{
    open_exercise("stale", "");
    press("go back");
    put("stale/solution.karel", "KROK\n");
    maker_open(&studio, "stale");
    AWAIT(strstr(text_of("stale/far.goal.txt"), "robot: 2,1\n"));
}

TEST(goals_that_a_kill_left_stale_fail_no_right_answer_wherever_the_exercise_is_read)
{
    open_exercise("behind", "");
    press("go back");
    put("behind/far.txt", ">.....\n");
    Diagnostics diagnostics = {.arena = arena};
    Exercise exercise =
        exercise_load("behind", (ExerciseOptions){.with_goals = true}, &default_run_options, &diagnostics);
    assert_int_equal(diagnostics.errors, 0);
    assert_non_null(strstr(diagnostics.list.items[0]->message, "out of date"));
    assert_int_equal(exercise.tasks.items->goals.items[0]->robot.x, 6);

    put("behind/far.goal.txt", "..>...\n");
    exercise = exercise_load("behind", (ExerciseOptions){.with_goals = true}, &default_run_options, &diagnostics);
    assert_int_equal(exercise.tasks.items->goals.items[0]->robot.x, 3);
}

TEST(a_teachers_world_that_could_not_be_saved_comes_back)
{
    open_exercise("stick", "");
    press("Worlds");
    assert_true(folder_rename("stick", "pulled"));
    press("Wider");
    press("Solution");
    press("Keep editing (Esc)");
    assert_true(says("error", "Cannot save far.txt"));
    restart();
    assert_true(folder_rename("pulled", "stick"));
    maker_open(&studio, "stick");
    press("Worlds");
    assert_string_equal(text_of("stick/far.txt"), "; mine\n>....\n");
}

TEST(the_other_version_of_a_solution_is_kept_and_is_no_second_solution)
{
    open_exercise("two", "");
    press("Solution");
    retype("KROK\n");
    put("two/solution.karel", "POLOZ\n");
    press("Worlds");
    press("Keep both");
    assert_string_equal(text_of("two/removed/solution-2.karel"), "POLOZ\n");
    assert_string_equal(text_of("two/solution.karel"), "KROK\n");
    assert_true(shows("Wider") && !file_exists("two/solution-2.karel"));
}

TEST(a_pattern_on_its_own_follows_the_solution_and_changes_no_file)
{
    RunOptions options = default_run_options;
    assert_true(folder_make("alone"));
    put("alone/far.txt", ">...\n");
    put("alone/notes.txt", "no world");
    options.world = put("alone/any.pattern", "repeat: column 1, 1-9 times\n>\n");
    EditedExercise edited = {"alone", .only_pattern = &options};
    SamplesView view = {&edited, .name = "any.pattern"};
    samples_page_open(&studio, &view);
    AWAIT(says("info", "Once there is a solution"));
    put("alone/solution.karel", "KROK\n");
    AWAIT(says("error", "fails in this world"));
    press_key(SDLK_RIGHT);
    assert_true(title_has("9 worlds, 2/"));
    put("alone/solution.karel", TO_WALL);
    AWAIT(says("success", "every world tried (9)"));
    put("alone/solution.karel", "KROK )\n");
    AWAIT(says("warning", "solution.karel"));
    press_key(SDLK_ESCAPE);
    edited_close(&edited);
    Paths files = {0};
    assert_true(folder_list(arena, "alone", &files));
    assert_int_equal(files.count, 4);
}

TEST(a_removed_world_is_kept_with_its_goal)
{
    open_exercise("removal", "");
    press("Worlds");
    press("ask to remove");
    press("Remove");
    assert_false(file_exists("removal/far.txt") || file_exists("removal/far.goal.txt"));
    assert_true(file_exists("removal/removed/1/far.txt") && file_exists("removal/removed/1/far.goal.txt"));
    press("Hand out and grade");
    AWAIT(says("error", "Add a world"));
    assert_null(ui_zone_named(&studio.ui, "Save the hand-out…"));
}

TEST(every_starter_is_a_sound_pattern)
{
    static const char *const settings[] = {"language: karel\n", "language: robotin\n"};
    static const char *const names[][8] = {
        {"Like your first world", "Corridors", "Corridors with marks", "Rooms", "Stairs", "Hurdles", "Mazes"},
        {"Corridors with lights", "Stairs"}};
    for (int language = 0; language < 2; language++) {
        const char *folder = arena_printf(arena, "starters%d", language);
        assert_true(folder_make(folder));
        put(folder_path(arena, folder, "far.txt"), ">...\n");
        put(folder_path(arena, folder, SETTINGS_FILE), settings[language]);
        maker_open(&studio, folder);
        press("Patterns");
        for (const char *const *name = names[language]; *name; name++) {
            press(*name);
            AWAIT(says("info", "Once there is a solution"));
            press("Add a pattern");
        }
    }
}

TEST(a_class_that_is_dropped_on_an_exercise_is_graded_with_what_was_just_typed)
{
    open_exercise("typed", "");
    assert_true(folder_make("7A/Eva") && folder_make("7A/Jan"));
    put("7A/Eva/a.txt", TO_WALL "POLOZ\n");
    put("7A/Jan/a.txt", TO_WALL);
    press("Solution");
    press_with_ctrl(SDLK_END);
    type("POLOZ");
    DROP("7A");
    AWAIT(says("success", "7A - marks for typed"));
    assert_non_null(strstr(text_of("7A - marks for typed/index.html"), "should have 1 mark"));
    press("Show to the class");
    assert_null(strstr(studio.ui.title, "Jan"));
}

TEST(hand_ins_that_are_dropped_on_a_level_are_all_graded_and_an_exercise_is_not)
{
    assert_true(folder_make("in") && folder_make("other"));
    const char *const pupils[] = {"Eva", "Jan"};
    for (int i = 0; i < 2; i++) {
        const char *about = arena_printf(arena, "pupil: %s\n", pupils[i]);
        ZipMember members[] = {{"three-steps.karel", {"KROK\n", 5}, NULL},
                               {"hand-in.ini", {about, strlen(about)}, NULL}};
        Bytes zip = zip_pack(arena, (ZipMembers){members, 2, 2});
        assert_true(file_write(arena_printf(arena, "in/%s.zip", pupils[i]), zip.start, zip.size, false));
    }
    press("karel/three-steps");
    DROP("in/Eva.zip", "in/Jan.zip");
    AWAIT(says("success", "in - marks for three-steps"));
    const char *overview = text_of("in/in - marks for three-steps/index.html");
    assert_true(strstr(overview, "Eva") && strstr(overview, "Jan"));
    press("go back");
    put("other/board.txt", ">o\n");
    DROP("other");
    assert_non_null(ui_zone_named(&studio.ui, "Check"));
    assert_non_null(strstr(studio.ui.title, "other"));
}

TEST(exercises_stay_listed_under_any_name_and_work_folder)
{
    press("For teachers");
    press("New, for Karel");
    type("Wal");
    press("OK");
    assert_null(pupil_choose_name(&studio.pupil, "Eva"));
    press("title");
    type("l");
    assert_null(pupil_choose_name(&studio.pupil, "Jan"));
    press("go back");
    int rows = 0;
    ARRAY_EACH (const Zone, each, studio.ui.zones)
        rows += each->area.name && strcmp(each->area.name, "Wal") == 0;
    assert_int_equal(rows, 1);
    press("Wal");
    assert_true(folder_make("stick"));
    assert_null(pupil_choose_folder(&studio.pupil, "stick"));
    press("go back");
    assert_string_equal(zone("Wal")->words, "Wall (Wal)");
}

TEST(grading_by_a_pupils_copy_is_warned_of)
{
    ZipMember board = {"board.txt", {">o\n", 3}, NULL};
    Bytes zip = zip_pack(arena, (ZipMembers){&board, 1, 1});
    assert_true(file_write("given.zip", zip.start, zip.size, false) && folder_make("1B/Eva"));
    put("1B/Eva/a.txt", "a e\n");
    DROP("given.zip");
    DROP("1B");
    AWAIT(says("warning", "a pupil's copy"));
}

TEST(the_projector_shows_no_name)
{
    const char *text = "; Jana Nová, 7A\nPRIKAZ jana-jde\n  KROK ; JN\nKONEC\nJANA-JDE\n";
    Submission submission = {.pupil = "Jána Krok", .name = "a.karel"};
    Entry entry = {&submission, .text = text,
                   .tints = front_tints(arena, source_of_text(arena, "", text), KAREL_LANGUAGE_KAREL)};
    assert_string_equal(entry_anonymous_text(arena, &entry), "\nPRIKAZ XX1-jde\n  KROK\nKONEC\nXX1-JDE\n");
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(the_forms_keep_the_rest_of_the_settings),
        CASE(a_form_follows_an_outside_change),
        CASE(goals_follow_the_world_and_the_checks_unless_they_were_edited),
        CASE(goals_follow_each_save_with_no_step_left),
        CASE(goals_that_a_kill_left_stale_are_made_again_on_opening),
        CASE(goals_that_a_kill_left_stale_fail_no_right_answer_wherever_the_exercise_is_read),
        CASE(a_teachers_world_that_could_not_be_saved_comes_back),
        CASE(the_other_version_of_a_solution_is_kept_and_is_no_second_solution),
        CASE(a_pattern_on_its_own_follows_the_solution_and_changes_no_file),
        CASE(a_removed_world_is_kept_with_its_goal),
        CASE(every_starter_is_a_sound_pattern),
        CASE(a_class_that_is_dropped_on_an_exercise_is_graded_with_what_was_just_typed),
        CASE(hand_ins_that_are_dropped_on_a_level_are_all_graded_and_an_exercise_is_not),
        CASE(exercises_stay_listed_under_any_name_and_work_folder),
        CASE(grading_by_a_pupils_copy_is_warned_of),
        CASE(the_projector_shows_no_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
