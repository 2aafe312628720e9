/* What has passed is kept, comes back, and reaches the teacher; and no hand-in or change of folder loses any work. */
#include "tests/support/studio_driver.h"

#include <utime.h>

static const char STEPS[] = "karel/three-steps", RIGHT[] = "KROK\nKROK\nKROK\n";
static const char CORRIDOR[] = "robotin/05-el-pasillo";
static const char SHORT[] = "f. f: a e, np? f.", QUICK[] = "a e a e a e a e a e a e a e a e a e";

static const char *in_folder(const char *folder, const char *path, const char *text)
{
    path = folder_path(arena, folder, path);
    assert_true(save_bytes(path, (Bytes){text, strlen(text)}));
    return path;
}

static const char *in_work(const char *path, const char *text)
{
    return in_folder(studio.pupil.folder, path, text);
}

static void be_jana(void)
{
    settle();
    assert_null(pupil_choose_name(&studio.pupil, "Jana"));
}

static void pass(const char *text)
{
    replace_program(text);
    press("Check");
    press("Stay here");
}

static ZipMembers members_of(const char *path)
{
    ZipMembers members = {0};
    Bytes zip = read_bytes(arena, path);
    assert_non_null(zip.start);
    assert_null(zip_unpack(arena, zip, &(size_t){0}, &members));
    assert_string_equal(members.items[--members.count].name, ".work"); /* test_carried_work.c is about that. */
    return members;
}

static ZipMembers hand_in(void)
{
    press("Hand in");
    assert_says("success", "Jana.zip");
    press("Done");
    return members_of(folder_path(arena, studio.pupil.work_folder, "Jana.zip"));
}

/* In a member whose name starts so. */
static bool holds(ZipMembers members, const char *start, const char *text)
{
    ARRAY_EACH (const ZipMember, member, members)
        if (starts_with(member->name, start) && strcmp(member->bytes.start, text) == 0)
            return true;
    return false;
}

static int kept_count(void)
{
    return kept_programs(arena, program_page()->lesson->kept).count;
}

TEST(a_program_that_passed_is_handed_in_after_it_is_spoilt_and_comes_back)
{
    be_jana();
    DROP(STEPS);
    pass(RIGHT);
    replace_program("KROK\n");
    ZipMembers members = hand_in();
    assert_true(holds(members, "three-steps.karel", "KROK\n") && holds(members, "kept/three-steps/", RIGHT));
    restart();
    press("Jana");
    DROP(STEPS);
    press("Versions");
    press("The latest that passed");
    assert_string_equal(typed(), RIGHT);
    press("Undo");
    assert_string_equal(typed(), "KROK\n");
}

TEST(a_level_keeps_the_latest_and_the_best_for_each_par)
{
    static const char *const long_and_slow[] = {"d i a e a e a e a e a e a e a e a e a e",
                                                "i d a e a e a e a e a e a e a e a e a e"};
    DROP(CORRIDOR);
    pass(SHORT);
    pass(QUICK);
    pass(long_and_slow[0]);
    pass(long_and_slow[1]);
    assert_int_equal(kept_count(), 3);
    const char *const versions[][2] = {{"The shortest that passed", SHORT},
                                       {"The quickest that passed", QUICK},
                                       {"The latest that passed", long_and_slow[1]}};
    for (int i = 0; i < COUNT_OF(versions); i++) {
        press("Versions");
        press(versions[i][0]);
        assert_string_equal(typed(), versions[i][1]);
    }
    pass(SHORT);
    assert_int_equal(kept_count(), 2);
}

TEST(in_a_hand_out_no_pass_drops_another_and_they_follow_it_when_it_is_set_aside)
{
    static const char *const passes[] = {"DOKUD NENI ZED\nKROK\nKONEC\n", "KROK\n", "KROK ; again\n", "KROK\n"};
    be_jana();
    DROP(make_exercise("monday/walk", "Go to the wall.", ">.\n", ".>\n"));
    for (int i = 0; i < COUNT_OF(passes); i++)
        pass(passes[i]);
    assert_int_equal(kept_count(), 3);
    ZipMembers members = hand_in();
    assert_int_equal(members.count, 4);
    assert_true(holds(members, "kept/walk/", passes[0]));

    DROP(make_exercise("friday/walk", "Put a mark.", ">..\n", "robot: 1,1\n1..\n"));
    assert_int_equal(kept_count(), 0);
    members = hand_in();
    assert_int_equal(members.count, 4);
    assert_true(holds(members, "kept/walk 2/", passes[0]));
}

TEST(a_file_from_elsewhere_keeps_its_passes_too_and_hides_no_answer)
{
    be_jana();
    in_work("course/three-steps.karel", "POLOZ\n");
    DROP(in_folder("desktop", "mine.karel", ""), STEPS);
    pass(RIGHT);
    replace_program("KROK\n");
    ZipMembers members = hand_in();
    assert_true(holds(members, "three-steps.karel", "POLOZ\n"));
    assert_true(holds(members, "kept/three-steps/", RIGHT) && holds(members, "kept/three-steps/", "KROK\n"));
    assert_false(file_exists("desktop/kept"));
}

TEST(a_starred_text_from_release_0_2_0_is_kept_before_it_can_be_changed)
{
    be_jana();
    in_work("course/three-steps.karel", RIGHT);
    in_work("progress.ini", "version: 1\nstars karel/three-steps: 3\nmemory karel/three-steps: 3\n");
    for (int i = 0; i < 2; i++) {
        DROP(STEPS);
        replace_program(i ? "POLOZ\n" : "KROK\n");
        assert_int_equal(kept_count(), 1);
    }
    assert_true(holds(hand_in(), "kept/three-steps/", RIGHT));
}

TEST(an_old_best_score_keeps_no_new_program_from_being_the_shortest)
{
    be_jana();
    in_work("progress.ini", "stars robotin/05-el-pasillo: 3\nmemory robotin/05-el-pasillo: 1\n");
    DROP(CORRIDOR);
    pass(SHORT);
    pass(QUICK);
    assert_true(holds(hand_in(), "kept/05-el-pasillo/", SHORT));
}

TEST(start_over_restores_the_starting_text_and_can_be_undone)
{
    DROP("c/counting");
    const char *starter = arena_printf(arena, "%s", typed());
    assert_non_null(strstr(starter, "karel_main"));
    replace_program("");
    press("go back");
    DROP("c/counting");
    replace_program("int x;");
    press("Versions");
    press("Start over");
    assert_string_equal(typed(), starter);
    press("Undo");
    assert_string_equal(typed(), "int x;");
}

TEST(an_empty_answer_still_hands_in_what_passed)
{
    be_jana();
    DROP(STEPS);
    pass(RIGHT);
    press("Versions");
    press("Start over");
    assert_string_equal(typed(), "");
    press("go back");
    assert_true(holds(hand_in(), "three-steps.karel", RIGHT));
}

TEST(own_programs_go_in_with_their_worlds)
{
    be_jana();
    in_work("programs/house.karel", "POLOZ\n");
    in_work("programs/house.txt", ">..\n");
    DROP(put("far.txt", ">....\n"));
    type("KROK");
    press("go back");
    ZipMembers members = hand_in();
    assert_true(holds(members, "programs/house.karel", "POLOZ\n") && holds(members, "programs/house.txt", ">..\n"));
    assert_true(holds(members, "programs/far.karel", "KROK") && holds(members, "programs/far.txt", ">....\n"));
    assert_int_equal(members.count, 5);
}

TEST(programs_of_one_name_all_go_in_and_the_answer_keeps_the_name)
{
    be_jana();
    in_work("exercises/maze.karel", "KROK\n");
    in_work("course/maze.karel", "ZVEDNI\n");
    in_work("programs/maze.karel", "POLOZ\n");
    DROP(put("maze.karel", "VLEVO-VBOK\n"), put("maze.txt", ">.\n"));
    ZipMembers members = hand_in();
    assert_true(holds(members, "maze.karel", "KROK\n") && holds(members, "kept/maze/", "ZVEDNI\n"));
    assert_true(holds(members, "programs/maze.karel", "POLOZ\n"));
    assert_true(holds(members, "programs/maze 2.karel", "VLEVO-VBOK\n"));
    assert_string_equal(members.items[4].name, "programs/maze 2.txt");
}

TEST(a_hand_in_holds_all_that_the_one_before_did_and_grows_no_further)
{
    be_jana();
    in_work("exercises/maze.karel", "KROK\n");
    in_work("programs/house.karel", "POLOZ\n");
    const char *gone = in_work("programs/gone.karel", "ZVEDNI\n");
    DROP(put("loose.karel", "VLEVO-VBOK\n"));
    ZipMembers first = hand_in();
    press("go back");
    assert_true(file_remove(gone));
    in_work("exercises/maze.karel", "KROK KROK\n");
    in_work("programs/house.karel", "POLOZ POLOZ\n");
    ZipMembers second = hand_in();
    ARRAY_EACH (const ZipMember, member, first)
        assert_true(holds(second, "", member->bytes.start));
    assert_true(holds(second, "maze.karel", "KROK KROK\n") && holds(second, "kept/maze/", "KROK\n"));
    assert_true(holds(second, "loose.karel", "VLEVO-VBOK\n") && holds(second, "programs/gone.karel", "ZVEDNI\n"));
    assert_int_equal(hand_in().count, second.count);

    assert_null(pupil_choose_folder(&studio.pupil, "other-stick"));
    assert_int_equal(hand_in().count, second.count);
}

TEST(an_own_program_that_was_handed_in_as_an_answer_stays_one_as_it_changes)
{
    be_jana();
    DROP(in_work("programs/maze.karel", "KROK\n"));
    assert_true(holds(hand_in(), "maze.karel", "KROK\n"));
    replace_program("POLOZ\n");
    press("go back");
    assert_true(holds(hand_in(), "maze.karel", "POLOZ\n"));
}

TEST(a_file_that_is_no_hand_in_of_hers_is_never_replaced)
{
    be_jana();
    in_work("course/a.karel", "KROK\n");
    const char *damaged = in_folder(studio.pupil.work_folder, "Jana.zip", "PK damaged");
    for (int i = 0; i < 2; i++) {
        press("Hand in");
        assert_says("success", "Jana 2.zip");
        press("Done");
    }
    assert_string_equal(text_of(damaged), "PK damaged");
}

TEST(in_the_teachers_folder_replacing_drops_nothing_and_a_namesake_keeps_both)
{
    assert_true(folder_make("teacher"));
    static const char *const answers[] = {NULL, "Replace it", "Keep both"};
    for (int i = 0; i < COUNT_OF(answers); i++) {
        end(NULL);
        start(NULL);
        be_jana();
        in_work(arena_printf(arena, "course/%d.karel", i), "KROK\n");
        press("Hand in");
        press("Save it in another folder");
        choose_folder("teacher");
        if (answers[i])
            press(answers[i]);
    }
    ZipMembers first = members_of("teacher/Jana.zip");
    assert_true(holds(first, "0.karel", "KROK\n") && holds(first, "1.karel", "KROK\n"));
    assert_int_equal(members_of("teacher/Jana 2.zip").count, 2);
    Paths left = {0};
    assert_true(folder_list(arena, "teacher", &left));
    assert_int_equal(left.count, 2);
}

static void make_old(const char *path)
{
    assert_int_equal(utime(path, &(struct utimbuf){1000000000, 1000000000}), 0);
}

static const char *fill_stick(const char *stick)
{
    const char *folder = folder_path(arena, stick, "karelc/Jana");
    in_folder(folder, "progress.ini", "stars karel/three-steps: 1\nstars karel/the-door: 2\n");
    make_old(in_folder(folder, "course/three-steps.karel", "KROK\n"));
    make_old(in_folder(folder, "programs/house.karel", "POLOZ\n"));
    make_old(in_folder(folder, "programs/house.txt", ">.\n"));
    in_folder(folder, "course/the-door.karel", "POLOZ POLOZ\n");
    be_jana();
    in_work("progress.ini", "stars karel/three-steps: 3\nstars karel/the-door: 1\n");
    in_work("course/three-steps.karel", RIGHT);
    in_work("programs/house.karel", "POLOZ\n");
    in_work("programs/house.txt", ">...\n");
    make_old(in_work("course/the-door.karel", "ZVEDNI\n"));
    return folder;
}

static void assert_has_both(const char *folder)
{
    static const char *const files[][2] = {{"course/three-steps.karel", RIGHT},
                                           {"course/the-door.karel", "POLOZ POLOZ\n"},
                                           {"course/kept/the-door/other-folder.karel", "ZVEDNI\n"},
                                           {"programs/house.txt", ">...\n"},
                                           {"programs/house 2.karel", "POLOZ\n"},
                                           {"programs/house 2.txt", ">.\n"}};
    for (int i = 0; i < COUNT_OF(files); i++)
        assert_string_equal(text_of(folder_path(arena, folder, files[i][0])), files[i][1]);
    assert_false(file_exists(folder_path(arena, folder, "programs/house 3.txt")));
    assert_int_equal(pupil_stars(&studio.pupil, STEPS), 3);
    assert_int_equal(pupil_stars(&studio.pupil, "karel/the-door"), 2);
}

TEST(going_back_to_a_stick_says_what_differs_and_keeps_both_versions)
{
    const char *on_stick = fill_stick("stick");
    const char *at_school = studio.pupil.folder;
    press("who");
    press("Choose another folder");
    choose_folder("stick");
    assert_string_equal(zone("dialog")->words, "Some files had two versions");
    assert_has_both(on_stick);
    press("OK");
    press("Jana");
    DROP(STEPS);
    press("Versions");
    press("From your work elsewhere");
    assert_string_equal(typed(), "KROK\n");
    press("Undo");
    press("go back");
    assert_null(pupil_choose_folder(&studio.pupil, folder_parent(arena, at_school)));
    assert_has_both(at_school);
}

TEST(a_pupil_who_is_found_on_a_stick_is_asked_about_the_work_left_behind)
{
    for (int brings = 0; brings < 2; brings++) {
        const char *stick = arena_printf(arena, "stick-%d", brings);
        const char *on_stick = fill_stick(stick);
        assert_null(pupil_choose_name(&studio.pupil, "Petr"));
        press("who");
        press("Choose another folder");
        choose_folder(stick);
        press("Jana");
        press(brings ? "Bring it here" : "Leave it there");
        assert_int_equal(studio.pages.count, 1);
        if (brings)
            assert_has_both(on_stick);
        else
            assert_string_equal(text_of(folder_path(arena, on_stick, "course/three-steps.karel")), "KROK\n");
        end(NULL);
        start(NULL);
    }
}

TEST(a_program_in_utf16_is_not_taken_for_blank)
{
    be_jana();
    in_work("course/a.karel", "KROK\n");
    assert_true(save_bytes(in_work("programs/wide.karel", ""), (Bytes){"\0K\0R\0O\0K", 8}));
    assert_string_equal(hand_in().items[1].name, "programs/wide.karel");
}

TEST(a_pass_that_the_pupils_folder_cannot_take_is_handed_in_and_joins_the_others_later)
{
    be_jana();
    const char *obstacle = in_work("course/kept", "in the way");
    DROP(STEPS);
    pass(RIGHT);
    replace_program("KROK\n");
    DROP("karel/the-door");
    DROP(STEPS);
    assert_int_equal(kept_count(), 1);
    assert_true(file_remove(obstacle));
    assert_true(holds(hand_in(), "kept/three-steps/", RIGHT));
    press("go back");
    DROP(STEPS);
    assert_string_equal(text_of(folder_path(arena, obstacle, "three-steps/1-memory3-time3.karel")), RIGHT);
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(a_program_that_passed_is_handed_in_after_it_is_spoilt_and_comes_back),
        CASE(a_level_keeps_the_latest_and_the_best_for_each_par),
        CASE(in_a_hand_out_no_pass_drops_another_and_they_follow_it_when_it_is_set_aside),
        CASE(a_file_from_elsewhere_keeps_its_passes_too_and_hides_no_answer),
        CASE(a_starred_text_from_release_0_2_0_is_kept_before_it_can_be_changed),
        CASE(an_old_best_score_keeps_no_new_program_from_being_the_shortest),
        CASE(start_over_restores_the_starting_text_and_can_be_undone),
        CASE(an_empty_answer_still_hands_in_what_passed),
        CASE(own_programs_go_in_with_their_worlds),
        CASE(programs_of_one_name_all_go_in_and_the_answer_keeps_the_name),
        CASE(a_hand_in_holds_all_that_the_one_before_did_and_grows_no_further),
        CASE(an_own_program_that_was_handed_in_as_an_answer_stays_one_as_it_changes),
        CASE(a_file_that_is_no_hand_in_of_hers_is_never_replaced),
        CASE(in_the_teachers_folder_replacing_drops_nothing_and_a_namesake_keeps_both),
        CASE(going_back_to_a_stick_says_what_differs_and_keeps_both_versions),
        CASE(a_pupil_who_is_found_on_a_stick_is_asked_about_the_work_left_behind),
        CASE(a_program_in_utf16_is_not_taken_for_blank),
        CASE(a_pass_that_the_pupils_folder_cannot_take_is_handed_in_and_joins_the_others_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
