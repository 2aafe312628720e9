/* A pupil's work outlasts whatever is done in the studio, and stays her own. */
#include "tests/support/studio_driver.h"

TEST(another_hand_out_of_the_same_name_starts_afresh_and_the_first_is_kept)
{
    DROP(make_exercise("monday/task", "Take a step.", ">.\n", ".>\n"));
    type("KROK");
    press("Check");
    DROP(make_exercise("mended/task", "Take one step.", ">.\n", ".>\n"));
    assert_string_equal(typed(), "KROK");
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/task"), MOST_STARS);

    DROP(make_exercise("friday/task", "Put a mark.", ">..\n", "robot: 1,1\n1..\n"));
    assert_string_equal(typed(), "");
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/task"), 0);
    press("go back");
    press("exercises");
    assert_non_null(strstr(zone("task 2.zip")->words, "★3"));
    press("task 2.zip");
    assert_string_equal(exercise_statement(&program_page()->lesson->exercise), "Take one step.");
    assert_string_equal(typed(), "KROK");
}

TEST(a_first_name_moves_no_folder_under_an_open_page)
{
    DROP("karel/three-steps");
    type("KROK");
    DROP(put("other.karel", "POLOZ\n"));
    press("Hand in");
    give_name("Jana");
    press("Done");
    for (; studio.pages.count > 1; press("go back")) {
        kept_file_flush(program_page()->box->file);
        assert_int_equal(kept_file_trouble(program_page()->box->file), KEPT_SAVED);
    }
    assert_string_equal(text_of(pupil_path(&studio.pupil, arena, COURSE_WORK, "three-steps", ".karel")), "KROK");
}

TEST(a_drop_does_not_skip_the_question_who_is_there)
{
    assert_null(pupil_choose_name(&studio.pupil, "Jana"));
    restart();
    DROP("karel/three-steps");
    give_name("Petr");
    assert_non_null(strstr(program_page()->box->file->options.path, "Petr"));
}

TEST(a_drop_on_a_level_keeps_its_text_and_withdraws_its_question)
{
    DROP(put("own.karel", ""), "karel/three-steps");
    type("KROK");
    DROP(put("other.karel", ""));
    assert_int_equal(recovery_find(arena, pupil_recovery_folders(&studio.pupil, arena), "own.karel").count, 1);
    press("go back");
    press("go back");
    DROP("other.karel");
    press("go back");
    assert_null(ui_zone_named(&studio.ui, "Don't save"));
    press("go back");
    press("Don't save");
    assert_int_equal(studio.pages.count, 1);
}

TEST(check_judges_the_text_that_it_has_just_taken_from_the_disk)
{
    DROP(put("changed.karel", "KROK\nKROK\nKROK\n"), "karel/three-steps");
    put("changed.karel", "KROK KROK KROK )\n");
    press("Check");
    assert_null(program_page()->lesson->check);
    assert_non_null(strstr(program_page()->app.notice.text, "Mend the mistake"));
}

TEST(a_world_that_is_not_to_be_saved_is_taken_back)
{
    DROP(put("both.karel", ""), put("yard.txt", ">....\n"));
    type("KROK");
    press("Edit world");
    press("world");
    assert_int_equal(world_count(app_scene(&program_page()->app).world, KAREL_WALL), 1);
    press("go back");
    press("Don't save");
    press("Go on writing");
    assert_int_equal(world_count(app_scene(&program_page()->app).world, KAREL_WALL), 0);
}

static int walls_on_opening(const char *program)
{
    DROP(program);
    studio.ui.screen.look(&studio);
    return world_count(app_scene(&program_page()->app).world, KAREL_WALL);
}

TEST(an_unsaved_world_comes_back_until_it_is_saved_or_let_go)
{
    DROP(put("town.karel", "KROK\n"), put("town.txt", ">....\n"));
    press("Edit world");
    press("world");
    restart();
    assert_int_equal(walls_on_opening("town.karel"), 1);
    assert_string_equal(text_of("town.txt"), ">....\n");
    restart();
    assert_int_equal(walls_on_opening("town.karel"), 1);
    press("go back");
    press("Don't save");
    assert_int_equal(walls_on_opening("town.karel"), 0);

    press("Edit world");
    press("world");
    restart();
    put("town.txt", ">.....\n");
    assert_int_equal(walls_on_opening("town.karel"), 1);
    app_do(&program_page()->app, DO_SAVE, 0);
    assert_string_equal(text_of("town.txt"), ">.....\n");
    press("Only mine");
    assert_false(editor_has_changes(program_page()->app.editor));
    restart();
    put("town.txt", ">....\n");
    assert_int_equal(walls_on_opening("town.karel"), 0);
}

static const char *own_file(const char *name)
{
    return pupil_path(&studio.pupil, arena, OWN_PROGRAMS, name, "");
}

static void draw_in_own_world(void)
{
    assert_true(folder_make(own_file("")));
    put(own_file("yard.txt"), "; mine\n>....\n");
    DROP(put(own_file("yard.karel"), "KROK\n"));
    press("Edit world");
    press("world");
}

TEST(a_world_that_could_not_be_saved_says_so_has_a_copy_and_is_saved_once_it_can_be)
{
    const char *folder = folder_parent(arena, own_file("yard.txt"));
    draw_in_own_world();
    assert_true(folder_rename(folder, "away"));
    AWAIT(says("error", "Cannot save yard.txt"));
    click(spot_in("world", 0.7, 0.5));
    assert_true(says("error", "Cannot save yard.txt"));
    restart();
    assert_true(folder_rename("away", folder));
    assert_int_equal(walls_on_opening(own_file("yard.karel")), 2);
    assert_string_equal(text_of(own_file("yard.txt")), "; mine\n>.XX.\n");

    assert_true(folder_rename(folder, "away"));
    click(spot_in("world", 0.9, 0.5));
    own_world_flush(program_page()->own);
    assert_true(folder_rename("away", folder));
    AWAIT(strstr(text_of(own_file("yard.txt")), ">.XXX") && !says("error", "Cannot save"));
}

TEST(a_world_that_another_window_has_changed_too_is_not_saved_until_the_pupil_chooses)
{
    draw_in_own_world();
    put(own_file("yard.txt"), ">...1\n");
    for (int stroke = 0; stroke < 2; stroke++) {
        own_world_flush(program_page()->own);
        click(spot_in("world", 0.3 + 0.4 * stroke, 0.5));
    }
    press("go back");
    assert_string_equal(text_of(own_file("yard.txt")), ">...1\n");
    press("Keep both");
    assert_int_equal(studio.pages.count, 1);
    assert_string_equal(text_of(own_file("yard.txt")), ">XXX.\n");
    assert_string_equal(text_of(own_file("yard-2.txt")), ">...1\n");
}

TEST(a_world_follows_another_window_and_undo_brings_back_what_was_here)
{
    draw_in_own_world();
    own_world_flush(program_page()->own);
    put(own_file("yard.txt"), ">...1\n");
    own_world_flush(program_page()->own);
    assert_int_equal(world_count(app_scene(&program_page()->app).world, KAREL_WALL), 0);
    app_do(&program_page()->app, DO_UNDO, 0);
    press("go back");
    assert_string_equal(text_of(own_file("yard.txt")), ">.X..\n");
}

TEST(a_world_that_was_only_looked_at_leaves_no_copy_when_its_file_goes)
{
    DROP(put("seen.karel", ""), put("seen.txt", ">X.\n"));
    assert_true(file_remove("seen.txt"));
    press("go back");
    put("seen.txt", ">..\n");
    assert_int_equal(walls_on_opening("seen.karel"), 0);
}

/* It had the bare world, and the stamp of its file for a base. */
TEST(a_worlds_copy_from_release_0_2_0_comes_back)
{
    put("old.txt", "; mine\n>..\ngoal:\n..>\n");
    const char *folder = pupil_shared_recovery_folder(arena);
    assert_true(folder_make(folder));
    put(recovery_new_path(arena, folder, "old.txt (world)"),
        arena_printf(arena, "unsaved text of: old.txt (world)\nencoding: \nbase: %llx\ncursor: 0\n\n>X.\n",
                     file_stamp("old.txt")));
    assert_int_equal(walls_on_opening(put("old.karel", "")), 1);
    press("go back");
    press("Save");
    assert_string_equal(text_of("old.txt"), "; mine\n>X.\ngoal:\n..>\n");
}

TEST(unsaved_text_that_a_pupils_folder_cannot_take_reaches_no_other_pupil)
{
    assert_null(pupil_choose_name(&studio.pupil, "Jana"));
    put(folder_path(arena, studio.pupil.folder, "unsaved"), "in the way");
    press("Jana");
    DROP(put("common.karel", ""));
    type("KROK");
    restart();
    give_name("Petr");
    DROP("common.karel");
    assert_string_equal(typed(), "");
    restart();
    press("Jana");
    DROP("common.karel");
    assert_string_equal(typed(), "KROK");
}

TEST(ticks_go_when_the_text_changes_under_another_page)
{
    DROP(put("ticked.karel", "KROK\nKROK\nKROK\n"), "karel/three-steps");
    press("Check");
    assert_int_equal(program_page()->lesson->tabs.items[0].tick, TICK_RIGHT);
    put("ticked.karel", "KROK\n");
    DROP(put("above.karel", ""));
    press("go back");
    assert_int_equal(program_page()->lesson->tabs.items[0].tick, TICK_NONE);
}

TEST(a_project_is_handed_in_so_that_it_reads_the_same)
{
    DROP(put("old.K99", "JDI\r\n POLO\x8E\r\nKONEC\r\n"));
    press("Hand in");
    give_name("Jana");
    ZipMembers members = {0};
    Diagnostics diagnostics = {.arena = arena};
    Bytes zip = {0};
    zip.start = file_read(arena, folder_path(arena, studio.pupil.work_folder, "Jana.zip"), 1 << 16, &zip.size);
    assert_null(zip_unpack(arena, zip, &(size_t){0}, &members));
    Bytes bytes = members.items[0].bytes;
    const Source *source = source_decode(members.items[0].name, (char *)bytes.start, bytes.size, NULL, &diagnostics);
    assert_string_equal(source->text, "JDI\n POLOŽ\nKONEC\n");
}

TEST(unsaved_text_outlasts_a_wiped_profile_and_reaches_no_other_pupil)
{
    assert_null(pupil_choose_name(&studio.pupil, "Jana"));
    assert_null(pupil_choose_folder(&studio.pupil, "stick"));
    press("Jana");
    DROP(put("shared.karel", ""));
    type("KROK");
    restart();
    give_name("Petr");
    DROP("shared.karel");
    assert_string_equal(typed(), "");

    end(NULL);
    start(NULL);
    assert_null(pupil_become(&studio.pupil, "stick/karelc/Jana"));
    press("Jana");
    DROP("shared.karel");
    assert_string_equal(typed(), "KROK");
}

TEST(a_remembered_encoding_can_be_chosen_again)
{
    DROP(put("dos.karel", "KROK\nPOLO\xA6\n"));
    press("WINDOWS-1250");
    DROP("dos.karel");
    press("Choose another encoding");
    assert_string_equal(zone("CP852")->words, "POLOŽ");
    press("CP852");
    DROP("dos.karel");
    assert_string_equal(typed(), "KROK\nPOLOŽ\n");
}

TEST(unsaved_text_with_no_name_goes_to_the_first_name_and_to_no_other)
{
    DROP(put("first.karel", ""));
    type("KROK");
    press("Hand in");
    give_name("Jana");
    press("Done");
    type(" KROK");
    restart();
    give_name("Petr");
    DROP("first.karel");
    assert_string_equal(typed(), "");

    press("go back");
    assert_null(pupil_become(&studio.pupil, folder_path(arena, studio.pupil.work_folder, "no-name")));
    DROP("first.karel");
    assert_string_equal(typed(), "");
    type("POLOZ");
    restart();
    press("Jana");
    DROP("first.karel");
    assert_string_equal(typed(), "KROK KROK");
    assert_false(file_exists("first-2.karel"));
}

TEST(what_passed_in_a_file_from_elsewhere_outlasts_the_first_name)
{
    DROP(put("passing.karel", "KROK\nKROK\nKROK\n"), "karel/three-steps");
    press("Check");
    restart();
    assert_null(pupil_choose_name(&studio.pupil, "Jana"));
    DROP("passing.karel", "karel/three-steps");
    press("Versions");
    assert_true(shows("The latest that passed"));
}

TEST(utf16_with_no_mark_opens_through_the_question_and_is_saved_as_it_was)
{
    static const char *const files[][3] = {{"UTF-16LE", "K\0R\0O\0K\0", "\x7D\x01K\0R\0O\0K\0"},
                                           {"UTF-16BE", "\0K\0R\0O\0K", "\x01\x7D\0K\0R\0O\0K"}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        const char *path = arena_printf(arena, "%s.karel", files[i][0]);
        assert_true(file_write(path, files[i][1], 8, false));
        DROP(path);
        assert_string_equal(zone(files[i][0])->words, "KROK");
        press(files[i][0]);
        DROP(path);
        type("Ž");
        press("go back");
        press("Save");
        assert_true(bytes_are_equal(read_bytes(arena, path), (Bytes){files[i][2], 10}));
    }
}

TEST(a_correction_that_asks_for_something_else_keeps_the_program_but_not_its_stars)
{
    DROP(make_exercise("wrong/far", "Go far.", ">..\n", ".>.\n"));
    type("KROK");
    press("Check");
    DROP(make_exercise("right/far", "Go far.", ">..\n", "..>\n"));
    assert_string_equal(typed(), "KROK");
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/far"), 0);
}

TEST(another_task_in_the_same_empty_world_is_no_correction)
{
    DROP(make_exercise("monday/empty", "Take a step.", ">.\n", ".>\n"));
    type("KROK");
    press("Check");
    DROP(make_exercise("friday/empty", "Put a mark.", ">.\n", "robot: 1,1\n1.\n"));
    assert_string_equal(typed(), "");
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/empty"), 0);
    assert_int_equal(pupil_stars(&studio.pupil, "exercises/empty 2"), MOST_STARS);
}

TEST(the_other_version_of_an_answer_is_among_its_versions)
{
    DROP("karel/three-steps");
    type("KROK");
    put(program_page()->box->file->path, "POLOZ\n");
    press_with_ctrl(SDLK_s);
    AWAIT(shows("Keep both"));
    press("Keep both");
    press("Versions");
    press("An earlier text");
    assert_string_equal(typed(), "POLOZ\n");
}

TEST(a_copy_can_be_saved_when_the_whole_stick_takes_nothing)
{
    assert_null(pupil_choose_folder(&studio.pupil, "full"));
    DROP("karel/three-steps");
    type("KROK");
    assert_true(folder_rename("full", "pulled"));
    put("full", "in the way");
    press("go back");
    press("Save a copy");
    const char *copy = folder_path(arena, studio.pupil.usual_folder, "three-steps-2.karel");
    assert_true(says("info", copy));
    assert_string_equal(text_of(copy), "KROK");
    press("go back");
    assert_int_equal(studio.pages.count, 1);
    assert_true(file_remove("full") && folder_rename("pulled", "full"));
    DROP("karel/three-steps");
    assert_string_equal(typed(), "KROK");
}

TEST(a_stick_that_is_not_there_is_asked_for_and_not_made_anew)
{
    assert_null(pupil_choose_folder(&studio.pupil, "forgotten"));
    assert_true(folder_rename("forgotten", "at-home"));
    restart();
    assert_true(says("warning", "which is not there now"));
    assert_false(file_exists("forgotten"));
}

TEST(an_old_verdict_does_not_come_back_for_a_wrong_program)
{
    DROP(put("spoilt.karel", "DOKUD NENI ZED\nKROK\nKONEC\nPOLOZ\n"), "karel/04-to-the-wall");
    press("Check");
    const Setup *setup = program_page()->app.setup;
    put("spoilt.karel",
        arena_printf(arena, "OPAKUJ %d\nKROK\nKONEC\nPOLOZ\n", setup->goals.items[0]->robot.x - setup->world->robot.x));
    AWAIT(!shows("dialog"));
    press_key(SDLK_F5);
    AWAIT(program_page()->lesson->failure);
    assert_false(shows("dialog"));
}

int unit_main(void)
{
    arena = arena_new();
    const struct CMUnitTest tests[] = {
        CASE(another_hand_out_of_the_same_name_starts_afresh_and_the_first_is_kept),
        CASE(a_first_name_moves_no_folder_under_an_open_page),
        CASE(a_drop_does_not_skip_the_question_who_is_there),
        CASE(a_drop_on_a_level_keeps_its_text_and_withdraws_its_question),
        CASE(check_judges_the_text_that_it_has_just_taken_from_the_disk),
        CASE(a_world_that_is_not_to_be_saved_is_taken_back),
        CASE(an_unsaved_world_comes_back_until_it_is_saved_or_let_go),
        CASE(a_world_that_could_not_be_saved_says_so_has_a_copy_and_is_saved_once_it_can_be),
        CASE(a_world_that_another_window_has_changed_too_is_not_saved_until_the_pupil_chooses),
        CASE(a_world_follows_another_window_and_undo_brings_back_what_was_here),
        CASE(a_world_that_was_only_looked_at_leaves_no_copy_when_its_file_goes),
        CASE(a_worlds_copy_from_release_0_2_0_comes_back),
        CASE(unsaved_text_that_a_pupils_folder_cannot_take_reaches_no_other_pupil),
        CASE(ticks_go_when_the_text_changes_under_another_page),
        CASE(a_project_is_handed_in_so_that_it_reads_the_same),
        CASE(unsaved_text_outlasts_a_wiped_profile_and_reaches_no_other_pupil),
        CASE(a_remembered_encoding_can_be_chosen_again),
        CASE(unsaved_text_with_no_name_goes_to_the_first_name_and_to_no_other),
        CASE(what_passed_in_a_file_from_elsewhere_outlasts_the_first_name),
        CASE(utf16_with_no_mark_opens_through_the_question_and_is_saved_as_it_was),
        CASE(a_correction_that_asks_for_something_else_keeps_the_program_but_not_its_stars),
        CASE(another_task_in_the_same_empty_world_is_no_correction),
        CASE(the_other_version_of_an_answer_is_among_its_versions),
        CASE(a_copy_can_be_saved_when_the_whole_stick_takes_nothing),
        CASE(a_stick_that_is_not_there_is_asked_for_and_not_made_anew),
        CASE(an_old_verdict_does_not_come_back_for_a_wrong_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
